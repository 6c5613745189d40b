//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use puzzle_kit::Algorithm;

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
PLAN is a line from `solve --json`, or text as `explain --plan` prints it:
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
    Generate(Generate),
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
    /// The plan, as JSON or text; - is standard input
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
    /// Geodes: the blueprint to show first [default: the best]
    #[arg(long, value_name = "ID")]
    pub blueprint: Option<u32>,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Generate {
    /// The same seed gives the same input
    #[arg(long, global = true, default_value_t = 0, value_name = "N")]
    pub seed: u64,
    #[command(subcommand)]
    pub puzzle: Generated,
}

#[derive(Subcommand)]
pub enum Generated {
    /// A solvable burrow
    Amphipod {
        /// 2 to 6
        #[arg(long, default_value_t = 4)]
        rooms: usize,
        /// 1 to 8
        #[arg(long, default_value_t = 2)]
        depth: usize,
        /// The hallway cells past the outer doors, 1 to 3 each
        #[arg(long, default_value = "2,2", value_name = "LEFT,RIGHT", value_parser = numbers::<2>)]
        ends: [u32; 2],
    },
    /// Blueprints with the puzzle's range of costs
    Geodes {
        /// How many, up to 1,500,000
        #[arg(long, default_value_t = 30, value_parser = value_parser!(u32).range(1..=1_500_000))]
        count: u32,
    },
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

/// How the question differs from the puzzle's.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Puzzle")]
pub struct Variant {
    /// One part only
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2))]
    pub part: Option<u8>,
    /// Geodes: the quality sum after this many minutes, up to 1,000
    #[arg(long, value_name = "N", conflicts_with = "part")]
    pub minutes: Option<u32>,
    /// Geodes: the starting ore, clay, obsidian and geode robots
    #[arg(long, value_name = "1,0,0,0", value_parser = numbers::<4>)]
    pub robots: Option<[u32; 4]>,
    /// Geodes: the starting ore, clay, obsidian and geodes
    #[arg(long, value_name = "0,0,0,0", value_parser = numbers::<4>)]
    pub stock: Option<[u32; 4]>,
    /// Amphipod: the energy of a step, for each kind
    #[arg(long, value_name = "1,10,100,1000", value_delimiter = ',', action = clap::ArgAction::Set)]
    pub weights: Option<Vec<u32>>,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Budget")]
pub struct Limits {
    /// Stop after this long, with the best plan so far and a bound
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Stop rather than let the searches use more than this
    #[arg(long, value_name = "SIZE", default_value = "2GiB")]
    pub max_memory: ByteSize,
    /// The most threads to use [default: every core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::ALL.map(Algorithm::name))
        .map(|name| Algorithm::ALL.into_iter().find(|it| it.name() == name).unwrap_or_default())
}

fn numbers<const N: usize>(text: &str) -> Result<[u32; N], String> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    numbers
        .and_then(|all| all.try_into().ok())
        .ok_or(format!("expected {N} whole numbers with commas between them"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("expected a number of seconds, such as 2.5")
}
