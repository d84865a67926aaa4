//! Chooses layers and gives them pens.
