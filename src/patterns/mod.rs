//! Sid Sackson's game Patterns.
