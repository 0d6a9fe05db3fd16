#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| {
    khagan_fuzz::toml(input);
});
