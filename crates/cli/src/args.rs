//! The command line.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, FromArgMatches, Parser, Subcommand, value_parser};
use puzzle_kit::Algorithm;

use crate::context::{Context, Limits};
use crate::puzzles::{generators, settings};
use crate::question::{HORIZON, Setting, Variant};

/// Exact, fast answers to Advent of Code 2021 day 23 and 2022 day 19
#[derive(Parser)]
#[command(
    name = "statewalk",
    version,
    after_help = "\
The puzzle, a burrow or blueprints, is recognised from the file's content.

Examples:
  statewalk solve input.txt
  statewalk explain input.txt --part 2 --animate
  statewalk check input.txt my-plan.txt
  statewalk generate geodes --seed 7 | statewalk solve --minutes 100

Exit codes: 0 optimal or legal, 1 unsolvable or illegal, 2 bad input, 3 stopped by a budget"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the answers
    #[command(after_help = "\
Examples:
  statewalk solve input.txt
  statewalk solve *.txt --json > plans.jsonl
  statewalk solve blueprints.txt --minutes 500 --robots 2,1,0,0 --timeout 10")]
    Solve(Solve),
    /// Show the optimal plan, step by step
    #[command(after_help = "\
Examples:
  statewalk explain burrow.txt --part 2 --animate
  statewalk explain blueprints.txt --blueprint 2 --algorithm astar
  statewalk explain burrow.txt --plan > plan.txt")]
    Explain(Explain),
    /// Run every algorithm on this input, side by side
    #[command(after_help = "\
Each algorithm gets 3 seconds unless --timeout says otherwise.

Example:
  statewalk compare input.txt --part 1")]
    Compare(Compare),
    /// Say whether a plan is legal, and where it lost the optimum
    #[command(after_help = "\
PLAN may be a sequence of diagrams, a log by minute, a table of robot counts, the output of
`explain` or of `solve --json`, or a list of steps as `explain --plan` prints it:
  part 1                part 1
  B 2,7 -> 1,4          blueprint 1
  C 2,5 -> 2,7          3 clay
A cell is row,column, from 0,0 at the top left. A build is its minute and its robot.

Example:
  statewalk check input.txt plan.txt")]
    Check(Check),
    /// Write one self-contained HTML page
    #[command(after_help = "Example:\n  statewalk report input.txt -o report.html")]
    Report(Report),
    /// Print a seeded input
    #[command(after_help = "\
Examples:
  statewalk generate amphipod --seed 1 --rooms 5 --depth 3
  statewalk generate geodes --seed 1 --count 1000")]
    #[command(subcommands = generators().map(|(name, it)| (it.options)(clap::Command::new(name))))]
    #[command(subcommand_required = true, arg_required_else_help = true)]
    Generate {
        /// The same seed gives the same input
        #[arg(long, global = true, default_value_t = 0, value_name = "N")]
        seed: u64,
    },
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  source <(statewalk completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Solve {
    /// The inputs; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print one line of JSON for each file, with the plans
    #[arg(long)]
    pub json: bool,
    /// Print bare answers, one a line
    #[arg(long, short, conflicts_with = "json")]
    pub quiet: bool,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Explain {
    /// The input; - is standard input
    pub file: PathBuf,
    /// Geodes: the blueprint to show [default: the first]
    #[arg(long, value_name = "ID")]
    pub blueprint: Option<u32>,
    /// Play the plan in the terminal
    #[arg(long)]
    pub animate: bool,
    /// Print only the steps, in the form that `check` reads
    #[arg(long, conflicts_with = "animate")]
    pub plan: bool,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Compare {
    /// The input; - is standard input
    pub file: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub variant: Variant,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Check {
    /// The input; - is standard input
    pub file: PathBuf,
    /// The file with one or more plans; - is standard input
    pub plan: PathBuf,
    /// Geodes: the blueprint to check, or the one that a plan without ids is for
    #[arg(long, value_name = "ID")]
    pub blueprint: Option<u32>,
    /// Print one line of JSON for each plan checked
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Report {
    /// The input; - is standard input
    pub file: PathBuf,
    /// Where to write the page; - is standard output
    #[arg(short, long, value_name = "PAGE")]
    pub output: PathBuf,
    /// Geodes: the blueprint to show first [default: the one that adds most]
    #[arg(long, value_name = "ID")]
    pub blueprint: Option<u32>,
    #[command(flatten)]
    pub search: Search,
}

/// What to solve, and how.
#[derive(Args)]
pub struct Search {
    /// auto is the tuned solver; the others search the textbook formulation
    #[arg(long, default_value = "auto", value_parser = algorithm())]
    pub algorithm: Algorithm,
    #[command(flatten)]
    pub variant: Variant,
    #[command(flatten)]
    pub limits: Limits,
}

impl Search {
    /// Starts the clock.
    pub fn start(&self) -> Context {
        Context::new(self.algorithm, self.limits)
    }
}

/// `--part`, and an option for each setting in the order of their names.
impl Args for Variant {
    fn augment_args(command: clap::Command) -> clap::Command {
        let part = Arg::new("part").long("part").value_name("1|2").help("One part only");
        let option = |&Setting { name, count, example, help }: &Setting| {
            let option = Arg::new(name).long(name).value_name(example).help(help);
            let option = option.conflicts_with_all((name == HORIZON).then_some("part"));
            // Each parser gives a list: the whole, or one number of it.
            let one = value_parser!(u32).map(|number| Box::<[u32]>::from([number]));
            match count {
                None => option.value_parser(one).value_delimiter(','),
                Some(1) => option.value_parser(one),
                Some(count) => option.value_parser(numbers(count)),
            }
        };
        let options: BTreeMap<_, _> = settings().map(|it| (it.name, option(it))).collect();
        let command = command.next_help_heading("Puzzle");
        command.arg(part.value_parser(value_parser!(u8).range(1..=2))).args(options.into_values())
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Variant {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |&Setting { name, .. }: &Setting| {
            Some((name, matches.get_many::<Box<[u32]>>(name)?.flatten().copied().collect()))
        };
        let settings = settings().filter_map(given).collect();
        Ok(Self { part: matches.get_one("part").copied(), settings })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::ALL.map(Algorithm::name))
        .map(|name| Algorithm::ALL.into_iter().find(|it| it.name() == name).unwrap_or_default())
}

/// A parser for an option that takes `count` numbers, such as `1,0,0,0`.
pub fn numbers(count: usize) -> impl Fn(&str) -> Result<Box<[u32]>, String> + Clone {
    move |text| {
        let all: Option<Box<[u32]>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
        all.filter(|all| all.len() == count)
            .ok_or(format!("expected {count} whole numbers with commas between them"))
    }
}
