//! Monro's doodles, and the pictures that grow from his rule.
