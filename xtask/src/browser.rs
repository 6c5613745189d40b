//! `cargo xtask browser`: make report pages, and use them in headless Chromium.
//!
//! This file makes the pages, and `drive.js` has what each must show.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::{Result, root};

/// Each page's name in `drive.js`, its file under `inputs/`, and the options for it. A budget of
/// memory stops a search at the same point on every machine.
const PAGES: &[(&str, &str, &str)] = &[
    ("burrow", "amphipod/example.txt", ""),
    ("midGame", "amphipod/mid-game.txt", "--weights 4,3,2,1"),
    ("sorted", "amphipod/sorted.txt", "--part 1"),
    ("unfolded", "../crates/cli/tests/forms/burrow-unfolded.txt", ""),
    ("unsolvable", "amphipod/unsolvable-in-part-2.txt", "--part 2"),
    ("stoppedBurrow", "amphipod/example.txt", "--part 1 --max-memory 1KiB"),
    ("blueprints", "geodes/example.txt", "--max-memory 200KiB"),
    ("thirty", "geodes/generated-1.txt", "--part 1"),
    ("chosen", "geodes/generated-1.txt", "--blueprint 7"),
    ("long", "geodes/generated-1.txt", "--minutes 1000 --blueprint 2"),
    ("unproven", "geodes/generated-1.txt", "--minutes 400 --max-memory 1KiB"),
    ("oneMinute", "geodes/example.txt", "--minutes 1 --robots 1,0,0,1 --stock 5,0,0,0"),
];

pub fn run() -> Result<()> {
    let folder = root().join("target/browser");
    fs::create_dir_all(&folder)?;
    let folder = folder.canonicalize()?;
    let mut solved = String::new();
    for &(name, input, options) in PAGES {
        fs::write(
            folder.join(format!("{name}.html")),
            statewalk("report - -o -", options, input)?,
        )?;
        let options = options.split("--blueprint").next().unwrap_or(options);
        solved += &format!("{name}: {},", statewalk("solve --json", options, input)?);
    }
    let driver = folder.join("driver.html");
    let script = format!("{}\ndrive({{{solved}}});", include_str!("drive.js"));
    fs::write(
        &driver,
        format!("<!doctype html><meta charset=utf-8><body><script>{script}</script>"),
    )?;
    fs::write(folder.join("elsewhere.html"), "<!doctype html>Another page")?;

    let (dom, log) = open(&driver, &folder.join("profile"))?;
    let messages: Vec<&str> = log.lines().filter(|line| line.contains(":CONSOLE")).collect();
    if !messages.is_empty() {
        return Err(format!("the console says:\n{}", messages.join("\n")).into());
    }
    if !dom.contains(&format!("data-visited=\"{}\"", PAGES.len())) {
        return Err(format!("the browser did not get through every page\n{log}").into());
    }
    println!("{} pages showed what they should, at 900 and at 360 pixels", PAGES.len());
    Ok(())
}

/// What the `command` prints with `input` as its standard input. It is built in this program's profile.
fn statewalk(command: &str, options: &str, input: &str) -> Result<String> {
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["run", "--quiet", "--package", "statewalk-cli"])
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .arg("--")
        .args(command.split_whitespace().chain(options.split_whitespace()))
        .stdin(File::open(root().join("inputs").join(input))?)
        .current_dir(root())
        .output()?;
    // An unsolvable puzzle and a stopped search have their pages too.
    match output.status.code() {
        Some(0 | 1 | 3) => Ok(String::from_utf8(output.stdout)?),
        _ => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}

/// The page once its timers have run out, and the browser's log.
fn open(page: &Path, profile: &Path) -> Result<(String, String)> {
    let program: OsString = std::env::var_os("CHROMIUM").unwrap_or("chromium".into());
    let output = Command::new(&program)
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(["--enable-logging=stderr", "--virtual-time-budget=600000", "--dump-dom"])
        // The driver reads the pages in its frames, which are files too.
        .arg("--allow-file-access-from-files")
        .args(is_root(page).then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", profile.display()))
        .arg(page)
        .output()
        .map_err(|error| format!("cannot run {}: {error}", program.display()))?;
    Ok((
        String::from_utf8_lossy(&output.stdout).into(),
        String::from_utf8_lossy(&output.stderr).into(),
    ))
}

/// Chromium's sandbox cannot start as root. A file that we `made` tells who we are.
#[cfg(unix)]
fn is_root(made: &Path) -> bool {
    fs::metadata(made).is_ok_and(|it| std::os::unix::fs::MetadataExt::uid(&it) == 0)
}

#[cfg(not(unix))]
fn is_root(_made: &Path) -> bool {
    false
}
