//! Nobody compiles a library that only the workshop or the tests need.

use std::process::Command;

const OPTIONAL: [&str; 2] = ["toml_edit", "ts-rs"];

/// Those of `OPTIONAL` that a plain build with these arguments would compile.
fn pulled_in(arguments: &str) -> Vec<&'static str> {
    let output = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["tree", "--frozen", "--edges=no-dev", "--prefix=none"])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    let is_listed = |name: &&str| tree.lines().any(|line| line.split(' ').next() == Some(name));
    OPTIONAL.into_iter().filter(is_listed).collect()
}

#[test]
fn the_rules_and_zen_alone_need_nothing_for_editing_or_typescript() {
    assert_eq!(pulled_in("-p khagan-rules -p khagan-zen"), [""; 0]);
    assert_eq!(pulled_in("-p khagan-rules --all-features"), OPTIONAL);
}

#[test]
fn the_binary_needs_nothing_for_typescript() {
    assert_eq!(pulled_in("-p khagan"), ["toml_edit"]);
}
