//! `cargo xtask browser`: play both report pages to the end in headless Chromium.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{Result, root};

/// For each page, what `drive.js` should see: the answer, and the total at the end of the play.
const PAGES: [(&str, &str); 2] =
    [("amphipod", "12521 12521; 44169 44169"), ("geodes", "33 12; 3472 62")];

pub fn run() -> Result<()> {
    let folder = root().join("target/browser");
    fs::create_dir_all(&folder)?;
    let folder = folder.canonicalize()?;
    for (puzzle, expected) in PAGES {
        let page = folder.join(format!("{puzzle}.html"));
        let driven = report(puzzle)?
            .replace("</body>", &format!("<script>{}</script></body>", include_str!("drive.js")));
        fs::write(&page, driven)?;

        let (dom, log) = open(&page, &folder.join("profile"))?;
        if let Some(message) = log.lines().find(|line| line.contains(":CONSOLE")) {
            return Err(format!("{puzzle}: the console says {message}").into());
        }
        let seen = dom.split_once("data-seen=\"").and_then(|(_, rest)| rest.split('"').next());
        if seen != Some(expected) {
            return Err(format!(
                "{puzzle}: expected {expected:?}, but the page showed {seen:?}\n{log}"
            )
            .into());
        }
        println!("{puzzle}: played to the end and showed {expected}");
    }
    Ok(())
}

fn report(puzzle: &str) -> Result<String> {
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["run", "--quiet", "--release", "--package", "statewalk-cli", "--", "report"])
        .args([&format!("inputs/{puzzle}/example.txt"), "-o", "-"])
        .current_dir(root())
        .output()?;
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout)?),
        false => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}

/// The page once its timers have run out, and the browser's log.
fn open(page: &Path, profile: &Path) -> Result<(String, String)> {
    let program: OsString = std::env::var_os("CHROMIUM").unwrap_or("chromium".into());
    let output = Command::new(&program)
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(["--enable-logging=stderr", "--virtual-time-budget=120000", "--dump-dom"])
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
