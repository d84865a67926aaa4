#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| penwalk_fuzz::pdf(bytes));
