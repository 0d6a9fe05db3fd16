//! Every place that names a version of Node.js agrees with the packages that are locked.

use serde_json::Value;

fn read(file: &str) -> String {
    std::fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_node_versions_named_are_those_that_vite_accepts() {
    let json = |file| serde_json::from_str::<Value>(&read(file)).unwrap();
    let (package, lock) = (json("web/package.json"), json("web/package-lock.json"));
    let range = lock["packages"]["node_modules/vite"]["engines"]["node"].as_str().unwrap();
    assert_eq!(package["engines"]["node"], range);
    assert_eq!(lock["packages"][""]["engines"]["node"], range);

    let (old, new) = range.strip_prefix('^').and_then(|rest| rest.split_once(" || >=")).unwrap();
    let [old, new] = [old, new].map(|version| version.strip_suffix(".0").unwrap_or(version));
    let major = |version: &str| version.split(['.', '-']).next().unwrap().parse::<u32>().unwrap();
    let words = format!("Node.js {new} or later (or {}.x from {old})", major(old));
    for file in ["README.md", "build.rs"] {
        assert!(read(file).contains(&words), "{file} should say: {words}");
    }

    // A tag such as `node:22` may be any release of 22 that a machine has cached.
    let dockerfile = read("deploy/Dockerfile");
    assert!(major(dockerfile.split_once("FROM node:").unwrap().1) > major(new));
}
