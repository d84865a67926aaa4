//! Reads HP-GL and G-code files.
