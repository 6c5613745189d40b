//! `cargo xtask run-all`, on copies of the stored inputs.

use std::fs;
use std::path::Path;
use std::process::Command;

const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../inputs");
const STORED: &str = include_str!("../../inputs/stored.list");

/// Runs on the stored inputs after a `change` to them, and looks for the text that it `says`.
#[track_caller]
fn check(change: impl FnOnce(&Path) -> std::io::Result<()>, passes: bool, says: &str) {
    let folder = tempfile::tempdir().unwrap();
    let files =
        STORED.lines().flat_map(|name| [name.into(), Path::new(name).with_extension("expected")]);
    for name in files.chain(["stored.list".into()]) {
        let copy = folder.path().join(&name);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(Path::new(INPUTS).join(name), copy).unwrap();
    }
    change(folder.path()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output = command.arg("run-all").arg(folder.path()).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() == passes && said.contains(says), "{said}");
}

fn add_own(folder: &Path) -> std::io::Result<()> {
    fs::copy(folder.join("geodes/example.txt"), folder.join("geodes/mine.txt")).map(drop)
}

#[test]
fn the_stored_inputs_pass_and_a_new_one_is_unchecked() {
    check(|_| Ok(()), true, "0 wrong, 0 unchecked");
    check(add_own, true, "0 wrong, 2 unchecked");
}

#[test]
fn a_stored_input_must_keep_its_file_and_every_answer() {
    let expected = "geodes/example.expected";
    check(|it| fs::remove_file(it.join(expected)), false, "needs an `.expected` file");
    check(|it| fs::write(it.join(expected), "33"), false, "needs an `.expected` file");
    check(|it| fs::write(it.join(expected), "33 1"), false, "WRONG, expected 1");
    check(|it| fs::remove_file(it.join("geodes/example.txt")), false, "cannot read");
}

#[test]
fn an_expected_file_that_cannot_be_read_fails() {
    let expected = "geodes/mine.expected";
    check(|it| add_own(it).and(fs::create_dir(it.join(expected))), false, "cannot read");
    #[cfg(unix)]
    check(
        |it| add_own(it).and(std::os::unix::fs::symlink("gone", it.join(expected))),
        false,
        "cannot read",
    );
}
