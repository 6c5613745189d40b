//! `cargo xtask run-all`: solve every stored input and check it.

use std::fs;
use std::path::{Path, PathBuf};

use puzzle_kit::text::{lines, visible};

use crate::Result;
use crate::solving::{Timed, answers};

/// The file that names a folder's stored inputs, one a line. They must exist and have every answer.
const STORED: &str = "stored.list";

pub fn run(folder: &Path) -> Result<()> {
    let list = read_if_present(&folder.join(STORED))?.unwrap_or_default();
    let stored: Vec<PathBuf> = lines(&list).map(|name| folder.join(name)).collect();
    let mut inputs = stored.clone();
    find_inputs(folder, &mut inputs)
        .map_err(|error| format!("cannot list {}: {error}", folder.display()))?;
    inputs.sort();
    inputs.dedup();
    let name = |path: &Path| visible(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy());
    let width = inputs.iter().map(|path| name(path).chars().count()).fold(5, usize::max);

    println!("{:width$}  part  {:>12}  {:>9}  verdict", "input", "answer", "time");
    let (mut right, mut wrong, mut unchecked) = (0, 0, 0);
    for path in &inputs {
        let parts = parts(path, stored.contains(path)).unwrap_or_else(|error| {
            println!("{:width$}  ERROR: {}", name(path), visible(&error.to_string()));
            wrong += 1;
            Vec::new()
        });
        for (part, ((answer, time), expected)) in parts.iter().enumerate() {
            let (count, verdict) = match expected {
                None => (&mut unchecked, "unchecked".into()),
                Some(it) if it == answer => (&mut right, "ok".into()),
                Some(it) => (&mut wrong, format!("WRONG, expected {}", visible(it))),
            };
            *count += 1;
            println!(
                "{:width$}  {:>4}  {answer:>12}  {time:>9.1?}  {verdict}",
                name(path),
                part + 1
            );
        }
    }
    println!("\n{right} ok, {wrong} wrong, {unchecked} unchecked");
    match (wrong, inputs.len()) {
        (_, 0) => Err(format!("there are no inputs in {}", folder.display()).into()),
        (0, _) => Ok(()),
        _ => Err("some answers are wrong or missing".into()),
    }
}

/// Each part's answer, and the one that is expected if there is one.
fn parts(input: &Path, is_stored: bool) -> Result<Vec<(Timed, Option<String>)>> {
    let answers = answers(&read(input)?)?;
    let expected = read_if_present(&input.with_extension("expected"))?.unwrap_or_default();
    let mut expected = expected.split_whitespace().map(String::from);
    let parts: Vec<_> = answers.into_iter().map(|answer| (answer, expected.next())).collect();
    if expected.next().is_some() {
        return Err("more answers are expected than it has parts".into());
    }
    if is_stored && parts.iter().any(|(_, expected)| expected.is_none()) {
        return Err("a stored input needs an `.expected` file with every answer".into());
    }
    Ok(parts)
}

/// Every file but notes, expected answers, the list of stored inputs and hidden ones.
fn find_inputs(folder: &Path, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if hidden
            || path.ends_with(STORED)
            || path.extension().is_some_and(|it| it == "md" || it == "expected")
        {
            continue;
        }
        if path.is_dir() { find_inputs(&path, found)? } else { found.push(path) }
    }
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    let bytes =
        fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

/// `None` only if nothing has that name, not even a broken link.
fn read_if_present(path: &Path) -> Result<Option<String>> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        _ => read(path).map(Some),
    }
}
