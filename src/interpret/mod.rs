//! Turns HP-GL and G-code into pen movements.
