//! The page of `statewalk report`, which holds its own style, script and data.

pub mod destination;

use bytesize::ByteSize;
use serde::Serialize;

use crate::answer::effort::Effort;
use crate::failure::Failure;

#[derive(Serialize)]
pub struct Page<T> {
    pub file: String,
    pub puzzle: &'static str,
    pub sections: Vec<Section<T>>,
}

#[derive(Serialize)]
pub struct Section<T> {
    pub title: String,
    pub verdict: String,
    pub picture: T,
    pub effort_on: Option<u32>,
    pub efforts: Vec<EffortData>,
}

#[derive(Serialize)]
pub struct EffortData {
    algorithm: &'static str,
    answer: String,
    expanded: u64,
    stored: u64,
    memory: String,
    time: String,
}

impl EffortData {
    pub fn new(effort: &Effort) -> Self {
        Self {
            algorithm: effort.algorithm.name(),
            answer: effort.status.brief(),
            expanded: effort.stats.expanded,
            stored: effort.stats.stored,
            memory: ByteSize(effort.stats.peak_bytes as u64).to_string(),
            time: format!("{:.1?}", effort.time),
        }
    }
}

/// Users' text is only in the data, which goes in last and holds no `<`. The script puts it on the
/// page as text.
pub fn render(page: &Page<impl Serialize>, puzzle_script: &str) -> Result<String, Failure> {
    let data = serde_json::to_string(page).map_err(Failure::new)?;
    let data = data.replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
    let script = [include_str!("dom.js"), puzzle_script, include_str!("page.js")];
    Ok(include_str!("page.html")
        .replace("/* style */", include_str!("style.css"))
        .replace("/* script */", &script.join("\n"))
        .replace("/* data */", &data))
}
