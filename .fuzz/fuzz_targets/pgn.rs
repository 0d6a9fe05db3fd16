#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    khagan_fuzz::pgn(input);
});
