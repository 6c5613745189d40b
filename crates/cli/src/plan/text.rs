//! The short text form of a plan, one step a line.

use std::fmt::Write;
use std::str::FromStr;

use amphipod::{Cell, Kind};
use geodes::{Build, Mineral};
use puzzle_kit::ParseError;
use puzzle_kit::text::{is_blank, lines, quote};

use super::{BuildOrder, Claim, ClaimedMove, MOST_PARTS};
use crate::answer::Answer;
use crate::failure::Failure;
use crate::question::{Question, Subject};

/// The most words that any line has a use for.
const LONGEST_LINE: usize = 8;
const MOST_MOVES: usize = 10_000;
/// Words that people put in and that say nothing.
const FILLERS: [&str; 5] = ["to", "from", "minute", "build", "robot"];

/// The plan in `answer`, with all that [`parse`] needs to know about its question.
pub fn print(question: &Question, answer: &Answer) -> Result<String, Failure> {
    let mut text = match (question.part, question.scenario()) {
        (None, Some(scenario)) => format!("minutes {}\n", scenario.minutes()),
        (part, _) => format!("part {}\n", part.unwrap_or(1)),
    };
    let mut line = |line: &dyn std::fmt::Display| _ = writeln!(text, "{line}");
    for (name, numbers) in question.unusual() {
        let numbers: Vec<String> = numbers.iter().map(u32::to_string).collect();
        line(&format_args!("{name} {}", numbers.join(",")));
    }
    answer.moves.iter().for_each(|step| line(step));
    if let Subject::Blueprints(all, ..) = question.subject {
        for (blueprint, run) in all.iter().zip(&answer.runs) {
            line(&format_args!("blueprint {}", blueprint.id()));
            answer.builds(run)?.iter().for_each(|build| line(build));
        }
    }
    Ok(text)
}

/// Reads plans. Each `part` or `minutes` line after the first starts another.
pub fn parse(source: &str) -> Result<Vec<Claim>, ParseError> {
    let (mut claims, mut claim) = (Vec::new(), Claim::default());
    for line in lines(source) {
        let said = line.split('#').next().unwrap_or(line);
        let words = said.split(|c: char| is_blank(c) || ",:()[]>→".contains(c)).filter(|word| {
            !word.bytes().all(|byte| byte == b'-')
                && !FILLERS.iter().any(|it| it.eq_ignore_ascii_case(word))
        });
        // The dash of an arrow may touch the cell before it.
        let words: Vec<&str> =
            words.map(|word| word.trim_end_matches('-')).take(LONGEST_LINE).collect();
        let Some((&first, rest)) = words.split_first() else { continue };
        let reader = Reader { source, line };
        let keyword = first.to_ascii_lowercase();
        let variant = &claim.variant;
        if matches!(&*keyword, "part" | "minutes")
            && (variant.part.is_some() || variant.minutes.is_some())
        {
            claims.push(std::mem::take(&mut claim));
        }
        match &*keyword {
            "part" => match rest {
                ["1" | "2"] => claim.variant.part = rest[0].parse().ok(),
                _ => return Err(ParseError::at(source, line, "expected `part 1` or `part 2`")),
            },
            "minutes" => claim.variant.minutes = Some(reader.exactly::<_, 1>(rest)?[0]),
            "robots" => claim.variant.robots = Some(reader.exactly(rest)?),
            "stock" => claim.variant.stock = Some(reader.exactly(rest)?),
            "weights" => claim.variant.weights = Some(reader.numbers(rest)?),
            "blueprint" => {
                let [id] = reader.exactly(rest)?;
                claim.orders.push(BuildOrder { blueprint: Some(id), builds: Vec::new() });
            }
            _ => reader.step(first, rest, &mut claim)?,
        }
        if claims.len() == MOST_PARTS || claim.moves.len() > MOST_MOVES {
            let message = format!(
                "this is past the limit of {MOST_PARTS} parts, or {MOST_MOVES} moves in one"
            );
            return Err(ParseError::at(source, line, message));
        }
    }
    claims.push(claim);
    Ok(claims)
}

struct Reader<'a> {
    source: &'a str,
    line: &'a str,
}

impl Reader<'_> {
    fn numbers<T: FromStr>(&self, words: &[&str]) -> Result<Vec<T>, ParseError> {
        let refuse = |word: &str| {
            ParseError::at(
                self.source,
                word,
                format!("expected a whole number, but found {}", quote(word)),
            )
        };
        words.iter().map(|word| word.parse().map_err(|_| refuse(word))).collect()
    }

    fn exactly<T: FromStr, const N: usize>(&self, words: &[&str]) -> Result<[T; N], ParseError> {
        let message =
            || format!("expected {N} number{} in this line", if N == 1 { "" } else { "s" });
        self.numbers(words)?
            .try_into()
            .map_err(|_| ParseError::at(self.source, self.line, message()))
    }

    fn step(&self, first: &str, rest: &[&str], claim: &mut Claim) -> Result<(), ParseError> {
        if let (Some(amphipod), 4 | 5) =
            (first.parse().ok().and_then(Kind::from_letter), rest.len())
        {
            let [a, b, c, d] = self.exactly(&rest[..4])?;
            let energy = self.numbers(&rest[4..])?.pop();
            let (from, to) = (Cell { row: a, column: b }, Cell { row: c, column: d });
            claim.moves.push(ClaimedMove { amphipod, from, to, energy });
        } else if let [name] = rest
            && let Some(robot) = Mineral::from_name(name)
        {
            let [minute] = self.exactly(&[first])?;
            match claim.orders.last_mut() {
                Some(order) => order.builds.push(Build { minute, robot }),
                None => claim
                    .orders
                    .push(BuildOrder { blueprint: None, builds: vec![Build { minute, robot }] }),
            }
        } else {
            let message = "expected a move such as `B 2,7 -> 1,4`, or a build such as `3 clay`";
            return Err(ParseError::at(self.source, self.line, message));
        }
        Ok(())
    }
}
