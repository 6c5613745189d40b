//! Where `report` puts its page.

use std::fs::{self, File, OpenOptions, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::{BURROW, Ran, feed, statewalk};

/// A folder with the input `mine.txt` and the page `old.html`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path("mine.txt"), BURROW).unwrap();
        fs::write(folder.path("old.html"), "old").unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = statewalk(&format!("report --part 1 {args}"));
        command.current_dir(&self.0);
        command
    }

    fn report(&self, args: &str) -> Ran {
        feed(&mut self.command(args), "")
    }
}

fn is_page(text: &str) -> bool {
    text.trim_end().ends_with("</html>")
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = Folder::new();
    symlink("mine.txt", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("mine.txt"), folder.path("hard")).unwrap();
    for args in
        ["mine.txt -o mine.txt", "mine.txt -o soft", "soft -o ./mine.txt", "mine.txt -o hard"]
    {
        let ran = folder.report(args);
        assert!(ran.code == 2 && ran.err.contains("this is the input file"), "{args}: {}", ran.err);
    }
    let input = File::open(folder.path("mine.txt")).unwrap();
    let redirected = folder.command("- -o mine.txt").stdin(input).output().unwrap();
    assert_eq!(redirected.status.code(), Some(2));
    assert_eq!(folder.read("mine.txt"), BURROW);
}

#[test]
fn a_failed_write_leaves_the_old_page_whole() {
    let folder = Folder::new();
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" report mine.txt --part 1 -o old.html";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_statewalk")]).current_dir(&folder.0);
    assert_eq!(shell.output().unwrap().status.code(), Some(2));
    assert_eq!(folder.read("old.html"), "old");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn a_bad_output_path_fails_before_the_input_is_even_read() {
    let folder = Folder::new();
    symlink("loop", folder.path("loop")).unwrap();
    for output in ["nowhere/page.html", ".", "new/", "old.html/page.html", "loop"] {
        let ran = folder.report(&format!("missing.txt -o {output}"));
        assert!(ran.code == 2 && ran.err.contains("cannot write the page"), "{}", ran.err);
    }
    assert_eq!(folder.report("missing.txt -o new.html").code, 2);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn links_and_permissions_are_kept() {
    let folder = Folder::new();
    let mode = |name: &str| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(folder.path("old.html"), Permissions::from_mode(0o640)).unwrap();
    for (link, page, expected) in [("a", "old.html", 0o640), ("b", "new.html", mode("mine.txt"))] {
        symlink(page, folder.path(link)).unwrap();
        assert_eq!(folder.report(&format!("mine.txt -o {link}")).code, 0);
        assert!(folder.path(link).is_symlink() && is_page(&folder.read(page)));
        assert_eq!(mode(page), expected);
    }
}

#[test]
fn a_stream_is_written_in_place() {
    let folder = Folder::new();
    assert!(is_page(&folder.report("mine.txt -o /dev/fd/1").out));

    let log = OpenOptions::new().append(true).open(folder.path("old.html")).unwrap();
    assert_eq!(feed(folder.command("mine.txt -o /dev/fd/1").stdout(log), "").code, 0);
    assert!(folder.read("old.html").starts_with("old") && is_page(&folder.read("old.html")));
}
