//! Builds the page in `web/` under `OUT_DIR`, lists its files for `src/page.rs`, and sizes the stack.

use std::fmt::Write;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

/// What the page is built from. Its tests and installed packages are not watched.
const SOURCES: [&str; 9] = [
    "icons.txt",
    "index.html",
    "package-lock.json",
    "package.json",
    "public",
    "src",
    "tools",
    "tsconfig.json",
    "vite.config.ts",
];

const ADVICE: &str = "Khagan's page is built with npm and \
    Node.js 22.12 or later (or 20.x from 20.19). Install them (https://nodejs.org), or pass \
    --no-default-features for a binary without the page.";

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build.rs");
    size_main_stack();
    match write_file_list() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("The page could not be built: {error}\n{ADVICE}");
            ExitCode::FAILURE
        }
    }
}

/// Zen searches on the main thread too, which Windows gives 1 or 2 MB where Unix gives 8.
fn size_main_stack() {
    const BYTES: usize = 8 << 20;
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{BYTES}");
    }
}

fn write_file_list() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let mut entries = String::new();
    if env::var_os("CARGO_FEATURE_PAGE").is_some() {
        let web = out.join("web");
        copy_sources(&web)?;
        install_packages(&web)?;
        npm(&web, &["run", "build"])?;
        list_files(&web.join("dist"), "", &mut entries)?;
    }
    fs::write(out.join("page_files.rs"), format!("&[\n{entries}]"))
}

fn copy_sources(web: &Path) -> io::Result<()> {
    fs::create_dir_all(web)?;
    for name in SOURCES {
        println!("cargo::rerun-if-changed=web/{name}");
        let target = web.join(name);
        if target.is_dir() {
            fs::remove_dir_all(&target)?;
        }
        copy(&Path::new("web").join(name), &target)?;
    }
    Ok(())
}

fn copy(source: &Path, target: &Path) -> io::Result<()> {
    if !source.is_dir() {
        return fs::write(target, fs::read(source)?);
    }
    fs::create_dir_all(target)?;
    fs::read_dir(source)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&source.join(&name), &target.join(&name))
    })
}

/// Installs what the build needs (the linters and test tools are `dev`), unless it is there.
fn install_packages(web: &Path) -> io::Result<()> {
    let lock = fs::read(web.join("package-lock.json"))?;
    let installed = web.join("node_modules/.installed-lock");
    if fs::read(&installed).is_ok_and(|last| last == lock) {
        return Ok(());
    }
    npm(web, &["ci", "--omit=dev", "--prefer-offline", "--no-audit", "--no-fund"])?;
    fs::write(installed, lock)
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).stdout(io::stderr());
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("`npm {}`: {status}", arguments.join(" ")))),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(io::Error::other("`npm` was not found"))
        }
        Err(error) => Err(error),
    }
}

fn list_files(folder: &Path, prefix: &str, entries: &mut String) -> io::Result<()> {
    let mut files = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    files.sort_by_key(fs::DirEntry::file_name);
    for file in files {
        let (path, name) = (file.path(), format!("{prefix}{}", file.file_name().display()));
        if path.is_dir() {
            list_files(&path, &format!("{name}/"), entries)?;
        } else {
            writeln!(entries, "({name:?}, include_bytes!({path:?})),").map_err(io::Error::other)?;
        }
    }
    Ok(())
}
