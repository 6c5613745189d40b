//! `statewalk check`.

use std::io::Write;

use crate::args::Check;
use crate::check::finding::Finding;
use crate::check::{Checker, Request};
use crate::context::Context;
use crate::ending::Ending;
use crate::failure::{Failure, written};
use crate::input::is_standard_stream;
use crate::json;
use crate::puzzles::{self, Action, Frontend, PUZZLES};

pub fn run(args: &Check, out: &mut impl Write) -> Result<Ending, Failure> {
    if is_standard_stream(&args.file) && is_standard_stream(&args.plan) {
        return Err(Failure::new("the input and the plan cannot both be standard input"));
    }
    let context = &Context::new(args.search.algorithm, args.search.limits);
    let mut ending: Option<Ending> = None;
    let report = &mut |finding: Finding| {
        let reason = || format!("{}: {}", args.plan.display(), finding.summary());
        ending.get_or_insert_default().record(finding.exit(), reason);
        context.hide_progress();
        written(match args.json {
            true => json::write_line(out, &args.file, finding),
            false => write!(out, "{finding}"),
        })
    };
    let (file, plan, variant, only) =
        (&args.file, &args.plan, &args.search.variant, args.blueprint);
    let request = Request { puzzles: PUZZLES, file, variant, only };
    puzzles::open(file, Checker { context, request, plan, report })?;
    ending.ok_or_else(|| {
        Failure::new("there is no plan here for the part or blueprint asked for")
            .in_file(&plan.to_string_lossy())
    })
}

impl Action for Checker<'_> {
    type Output = ();

    fn run<P: Frontend>(mut self, input: P) -> Result<(), Failure> {
        input.check(&mut self)
    }
}
