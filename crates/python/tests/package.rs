//! Runs the Python package's own tests on the module that Cargo has just built.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::fs;
use std::path::Path;
use std::process::Command;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// Lays the package out in a folder of this name, as a wheel does, and runs a Python module with it.
fn python(name: &str, args: &[&str]) {
    let site = Path::new(SCRATCH).join("python").join(name);
    let package = site.join("khagan");
    let _ = fs::remove_dir_all(&site);
    fs::create_dir_all(&package).unwrap();
    for entry in Path::new(CRATE).join("khagan").read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            fs::copy(entry.path(), package.join(entry.file_name())).unwrap();
        }
    }
    let deps = std::env::current_exe().unwrap().with_file_name("");
    let module = if cfg!(windows) { "_native.pyd" } else { "_native.abi3.so" };
    fs::copy(deps.join(format!("{DLL_PREFIX}khagan_python{DLL_SUFFIX}")), package.join(module))
        .unwrap();
    let binary = deps.with_file_name(format!("khagan{EXE_SUFFIX}"));
    let status = Command::new(std::env::var_os("KHAGAN_PYTHON").unwrap_or("python3".into()))
        .arg("-m")
        .args(args)
        .current_dir(&site)
        .env("PYTHONPATH", &site)
        .env("MYPYPATH", &site)
        .env("KHAGAN_BIN", std::env::var_os("KHAGAN_BIN").unwrap_or(binary.into()))
        .status();
    assert!(status.unwrap().success(), "scripts/test installs what these tests need");
}

#[test]
fn the_python_tests_pass() {
    python("tests", &["pytest", "-q", "-ra", "-p", "no:cacheprovider", &format!("{CRATE}/tests")]);
}

#[test]
fn the_stubs_match_the_module() {
    python("stubs", &["mypy.stubtest", "khagan._native"]);
}
