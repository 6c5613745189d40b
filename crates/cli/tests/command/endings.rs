//! Exit codes and their reasons, with closed pipes and with Ctrl-C.

use crate::{BURROW, feed, run, statewalk};

/// A command, its standard input, its exit code and what it says on standard error.
const CASES: [(&str, &str, i32, &str); 15] = [
    ("solve -q burrow-unsolvable.txt", "", 1, "burrow-unsolvable.txt: Part 1: unsolvable"),
    ("solve --json --timeout 0", BURROW, 3, "Part 1: stopped (out of time)"),
    ("solve burrow-clean.txt empty.txt", "", 2, "the file is empty"),
    ("solve --json empty.txt burrow-clean.txt --timeout 0", "", 3, "(and 1 more)"),
    ("explain burrow-unsolvable.txt", "", 1, "unsolvable"),
    ("explain - --plan --max-memory 1KiB", BURROW, 3, "out of memory"),
    ("compare burrow-unsolvable.txt", "", 1, "Part 1, auto: unsolvable"),
    ("compare - --json --timeout 0", BURROW, 3, "out of time"),
    ("check burrow-sorted.txt -", "A 2,3 -> 1,3", 1, "illegal at step 1"),
    ("check burrow-sorted.txt - --json", "A 2,3 -> 1,1", 1, "legal but incomplete"),
    ("check burrow-clean.txt - --timeout 0", "part 1", 3, "the analysis stopped (out of time)"),
    ("report burrow-unsolvable.txt -o -", "", 1, "unsolvable"),
    ("report - -o - --timeout 0", BURROW, 3, "out of time"),
    ("generate geodes --count 100000", "", 0, ""),
    ("solve", BURROW, 0, ""),
];

#[test]
fn every_exit_but_0_says_why() {
    for (args, input, code, reason) in CASES {
        let ran = run(args, input);
        assert_eq!((ran.code, ran.err.is_empty()), (code, code == 0), "{args}");
        assert!(ran.err.contains(reason), "{args}: {}", ran.err);
    }
}

#[test]
fn a_closed_pipe_changes_neither_the_exit_code_nor_its_reason() {
    // The last file comes after a whole group of blueprints has been printed.
    let many = run("generate geodes --count 9000", "").out;
    let late = ("solve --json --part 1 - burrow-unsolvable.txt", many.as_str(), 1, "unsolvable");
    for (args, input, code, reason) in CASES.into_iter().chain([late]) {
        let (_, closed) = std::io::pipe().unwrap();
        let ran = feed(statewalk(args).stdout(closed), input);
        assert_eq!((ran.code, ran.err.is_empty()), (code, code == 0), "{args}");
        assert!(ran.err.contains(reason), "{args}: {}", ran.err);
    }
}

#[cfg(unix)]
mod interrupts {
    use std::io::{Read, Write};
    use std::process::Child;
    use std::thread::sleep;
    use std::time::Duration;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    use crate::{run, statewalk};

    /// A command that has printed the `{` of its best so far, and has more than its pipe can hold.
    fn printing() -> Child {
        let many = run("generate geodes --count 50", "").out;
        let mut child = statewalk("solve --json --minutes 1000 --timeout 0").spawn().unwrap();
        child.stdin.take().unwrap().write_all(many.as_bytes()).unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        child
    }

    /// The pause keeps the system from merging this signal with the next.
    fn interrupt(child: &Child) {
        kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
        sleep(Duration::from_millis(5));
    }

    /// Whether the process has installed its handler, which it does once it has read its input.
    #[cfg(target_os = "linux")]
    fn catches_interrupts(child: &Child) -> bool {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() >> (Signal::SIGINT as u32 - 1) & 1 == 1
    }

    /// Dijkstra's algorithm cannot finish 1,000 minutes, so only the signal ends this search.
    #[cfg(target_os = "linux")]
    #[test]
    fn ctrl_c_stops_a_search_and_prints_the_best_so_far() {
        let command = "solve --json --minutes 1000 --algorithm dijkstra blueprints-clean.txt";
        let child = statewalk(command).spawn().unwrap();
        while !catches_interrupts(&child) {
            sleep(Duration::from_millis(5));
        }
        interrupt(&child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        assert!(String::from_utf8(output.stderr).unwrap().contains("stopped (cancelled)"));

        let line: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let result = &line["results"][0];
        assert!(result["reason"] == "cancelled" && result["answer"].is_null(), "{result}");
        let optimum = run("solve -q --minutes 1000 blueprints-clean.txt", "").out;
        let [best, bound] = ["best", "bound"].map(|field| result[field].as_u64().unwrap());
        assert!((best..=bound).contains(&optimum.trim().parse().unwrap()), "{best} to {bound}");
    }

    #[test]
    fn two_signals_at_once_keep_the_best_so_far() {
        let child = printing();
        interrupt(&child);
        interrupt(&child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        assert!(output.stdout.ends_with(b"}}]}\n"));
    }

    #[test]
    fn a_later_signal_ends_the_process() {
        let mut child = printing();
        let ended = (0..10_000).any(|_| {
            interrupt(&child);
            child.try_wait().unwrap().is_some()
        });
        let output = child.wait_with_output().unwrap();
        assert_eq!((ended, output.status.code()), (true, Some(3)));
    }
}
