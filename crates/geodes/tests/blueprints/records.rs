//! Plans that are kept as logs and tables.

use geodes::records::{self, Reading};
use geodes::{Blueprint, Build, Factory, Mineral, Options, Scenario, replay, timeline};
use proptest::prelude::*;
use puzzle_kit::testing::{assert_located, damaged, repeatable};

use crate::EXAMPLE;

/// An optimal plan for one of the example's blueprints.
struct Run {
    blueprint: Blueprint,
    builds: Vec<Build>,
    /// The factory at the start, and after each minute.
    factories: Vec<Factory>,
}

impl Run {
    fn new(id: usize, minutes: u32) -> Self {
        let blueprint = geodes::parse(EXAMPLE).unwrap()[id - 1];
        let scenario = Scenario::new(minutes).unwrap();
        let solution = geodes::solve(&blueprint, &scenario, &Options::default());
        let builds = solution.optimal().unwrap().builds.clone();
        Self { blueprint, factories: timeline(&blueprint, &scenario, &builds).unwrap(), builds }
    }

    /// The text that `write` gives each minute from 1 on, given the robot built in it.
    fn each(&self, write: impl Fn(&Factory, Option<Mineral>) -> String) -> String {
        let robot = |minute| self.builds.iter().find(|it| it.minute == minute).map(|it| it.robot);
        self.factories[1..].iter().map(|it| write(it, robot(it.minute))).collect()
    }

    /// A row for each minute. In `pattern`, `M` is the minute, `Z` the minute counted from 0 and `L`
    /// the minutes left; `W` the robot built; `R0` to `R3` the robots, and `S0` to `S3` the stock.
    fn table(&self, pattern: &str) -> String {
        self.each(|factory, robot| {
            let left = self.factories.len() as u32 - factory.minute;
            let mut row = format!("{pattern}\n");
            for (name, number) in [('M', factory.minute), ('Z', factory.minute - 1), ('L', left)] {
                row = row.replace(name, &number.to_string());
            }
            for at in 0..4 {
                row = row.replace(&format!("R{at}"), &factory.robots[at].to_string());
                row = row.replace(&format!("S{at}"), &factory.stock[at].to_string());
            }
            row.replace('W', robot.map_or("", Mineral::name))
        })
    }

    fn spend(&self, robot: Option<Mineral>) -> String {
        let Some(robot) = robot else { return String::new() };
        let cost = self.blueprint.cost(robot);
        let paid = Mineral::ALL.into_iter().filter(|&it| cost[it] > 0);
        let paid: Vec<String> = paid.map(|it| format!("{} {it}", cost[it])).collect();
        format!("Spend {} to start building a {robot}-collecting robot.\n", paid.join(" and "))
    }

    fn log(&self) -> String {
        self.each(|factory, robot| {
            let mut text = format!("== Minute {} ==\n{}", factory.minute, self.spend(robot));
            for it in Mineral::ALL {
                let (robots, stock) = (factory.robots[it] - u32::from(robot == Some(it)), factory.stock[it]);
                text += &match it {
                    _ if robots == 0 => continue,
                    Mineral::Geode => format!("{robots} geode-cracking robots crack {robots} geodes; you now have {stock} open geodes.\n"),
                    _ => format!("{robots} {it}-collecting robots collect {robots} {it}; you now have {stock} {it}.\n"),
                };
            }
            let ready = |it: Mineral| {
                format!("The new {it}-collecting robot is ready; you now have {} of them.\n", factory.robots[it])
            };
            text + &robot.map_or(String::new(), ready) + "\n"
        })
    }

    /// This plan in many of the ways in which people keep it.
    fn forms(&self) -> Vec<String> {
        let (log, counts) = (self.log(), self.table("[R0, R1, R2, R3]"));
        let wrapped = log.split(' ').zip([" ", " ", "\n"].iter().cycle());
        let wrapped: String = wrapped.flat_map(|(word, gap)| [word, gap]).collect();
        let headed = |header: &str, pattern: &str| format!("{header}\n{}", self.table(pattern));
        let line_for = |it: Mineral| {
            format!("{it} {}\n", self.table(&format!("R{}", it as usize)).replace('\n', " "))
        };
        let logs = [
            log.clone(),
            wrapped,
            log.replace('\n', " "),
            log.to_lowercase(),
            log.replace("building a ", "building a(n) "),
            log.replace(".\n", ". ").replace("== Minute", "Minute").replace(" ==\n", ": "),
            log.replace(
                "\n\n",
                "\nMinute 1: time to start building clay. I spent 2 ore on clay.\n",
            ),
            log.replacen("Spend", "Spned", 1),
            log.replacen(&self.spend(Some(Mineral::Obsidian)), "", 1),
            log.replace("== Minute", "### Minute").replace(" ==\n", ": "),
            log.replace(
                "\n\n",
                "\nMinute 2 was dull. We could spend 2 ore to build a clay robot.\n",
            ),
            log.lines().filter(|it| !it.starts_with("Spend")).map(|it| format!("{it}\n")).collect(),
            self.each(|it, robot| format!("== Minute {} ==\n{}", it.minute, self.spend(robot))),
            self.each(|it, robot| format!("Minute {}\n{}", it.minute - 1, self.spend(robot))),
            self.each(|it, robot| {
                format!("[INFO] minute {}\n{}{:?}\n", it.minute, self.spend(robot), it.robots)
            }),
            self.each(|it, robot| {
                let action = robot.map_or("wait".into(), |robot| format!("build {robot} robot"));
                format!("Minute {}: {action}\n", it.minute)
            }),
        ];
        let rows = [
            "R0 R1 R2 R3",
            "R0,R1,R2,R3",
            "\"R0\";\"R1\";\"R2\";\"R3\"",
            "M\tR0\tR1\tR2\tR3",
            "| M | R0 | R1 | R2 | R3 |",
            "M. (R0, R1, R2, R3)",
            "Z: R0/R1/R2/R3",
            "L R0 R1 R2 R3",
            "R3 R2 R1 R0",
            "R0-R1-R2-R3",
            "R0.0 R1.0 R2. R3.000e+00",
            "[R0, R1, R2, R3]  # M: build W\n",
            "minute M: [R0, R1, R2, R3] build W",
            "[S0, S1, S2, S3] [R0, R1, R2, R3]",
            "M R0 R1 R2 R3 S0 S1 S2 S3",
            "== minute M ==\nrobots: R0 R1 R2 R3\nstock: S0 S1 S2 S3",
            "t=M geode=R3 ore=R0 clay=R1 obsidian=R2",
            "R0 ore, R1 clay, R2 obsidian, R3 geode",
            "Node { time: M, ore: S0, clay: S1, obsidian: S2, geodes: S3, ore_bots: R0, clay_bots: R1, obsidian_bots: R2, geode_bots: R3 }",
        ];
        let tables = [
            counts.clone(),
            counts.replacen("[1, 1,", &(self.spend(Some(Mineral::Clay)) + "[1, 1,"), 1),
            counts.replacen("[1, 3,", "Blueprint 1 needs a lot of clay\n[1, 3,", 1),
            counts.replacen("[1, 3,", "ore and clay, but no obsidian or geode yet\n[1, 3,", 1),
            self.table("M,R0,R1,R2,R3") + "Total,1,4,2,2\n",
            counts.replacen("[1, 1,", "at last some clay: [1, 1,", 1),
            format!("[1, 0, 0, 0]\n{counts}"),
            format!("0 1 0 0 0\n{}", self.table("M R0 R1 R2 R3")),
            format!("[{}]", counts.trim_end().replace('\n', ", ")),
            format!(
                "Day 19, run 2022-12-19 10:30\n2022-12-19 10:30:15\n{counts}I got 9, 12, 56 and 62\n"
            ),
            format!(
                "The ore, clay, obsidian and geode robots in each minute:\n{}",
                self.table("M: R0 R1 R2 R3")
            ),
            headed("ore clay obsidian geode", "R0 R1 R2 R3"),
            headed("t r1 r2 r3 r4", "M R0 R1 R2 R3"),
            self.each(|it, _| {
                let kinds = Mineral::ALL.into_iter().cycle().skip(it.minute as usize).take(4);
                let owned = kinds.filter(|&kind| it.robots[kind] > 0);
                let entries = owned.map(|kind| format!("'{kind}': {}", it.robots[kind]));
                format!("Counter({{{}}})\n", entries.collect::<Vec<_>>().join(", "))
            }),
            headed("Minute,Ore,Clay,Obsidian,Geode,Note", "M,R0,R1,R2,R3,W").replace(",0", ","),
            headed("\tclay\tore\tgeo\tobs", "M\tR1\tR0\tR3\tR2"),
            headed(
                "| min | build | ore | clay | obs | geode |\n|--:|---|---|---|---|---|",
                "| M | W | R0 | R1 | R2 | R3 |",
            ),
            headed(
                "minute;score;ore;oreBots;clay;clayBots;obs;obsBots;geodes;geodeBots",
                "M;77;S0;R0;S1;R1;S2;R2;S3;R3",
            ),
            headed("minute ore clay obs geode ore clay obs geode", "M S0 S1 S2 S3 R0 R1 R2 R3"),
            Mineral::ALL.map(line_for).concat(),
        ];
        let all = logs.into_iter().chain(rows.map(|it| self.table(it))).chain(tables);
        let decorated = |text: String| {
            let prefixed =
                |prefix: &str| text.lines().map(|it| format!("{prefix}{it}\r\n")).collect();
            [
                prefixed("// "),
                prefixed("  > "),
                prefixed("# "),
                format!("# Notes\n```\n{text}\n```\n"),
                text,
            ]
        };
        all.flat_map(decorated).collect()
    }
}

/// Each plan in `text`, with the id of its blueprint.
fn read(text: &str, asked: Option<u32>) -> Result<Vec<(u32, Reading)>, String> {
    let blueprints = geodes::parse(EXAMPLE).unwrap();
    let read = |record: &records::Record| {
        let id = record.blueprint.unwrap_or(1);
        (id, record.read(&blueprints[id as usize - 1], &Scenario::PART1, asked).unwrap())
    };
    Ok(records::parse(text).map_err(|error| error.to_string())?.iter().map(read).collect())
}

fn assert_reads_as(text: &str, runs: &[&Run]) {
    let found = read(text, None).unwrap_or_else(|message| panic!("{message}\n{text}"));
    let found =
        found.into_iter().map(|(id, it)| (id, it.scenario.minutes(), it.builds, it.mistake));
    let expected = runs
        .iter()
        .map(|it| (it.blueprint.id(), it.factories.len() as u32 - 1, it.builds.clone(), None));
    assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "\n{text}");
}

#[test]
fn every_form_gives_the_same_plan() {
    for run in [Run::new(1, 24), Run::new(1, 32)] {
        run.forms().iter().for_each(|text| assert_reads_as(text, &[&run]));
    }
}

#[test]
fn a_log_that_names_no_builds_is_read_by_what_the_robots_collect() {
    let run = Run::new(1, 24);
    let log = run.log();
    let lines = log.lines().filter(|it| !it.starts_with("Spend") && !it.starts_with("The new"));
    assert_reads_as(&lines.collect::<Vec<_>>().join("\n"), &[&run]);
}

#[test]
fn headings_may_have_another_word_for_the_minute() {
    let run = Run::new(1, 24);
    for heading in ["t=", "Min ", "== Time "] {
        assert_reads_as(&run.log().replace("== Minute ", heading), &[&run]);
    }
}

#[test]
fn the_length_gives_the_horizon() {
    for run in [20, 23, 25, 33, 40].map(|minutes| Run::new(1, minutes)) {
        for text in [run.log(), run.table("R0 R1 R2 R3"), run.table("M R0 R1 R2 R3")] {
            assert_reads_as(&text, &[&run]);
        }
    }
    let run = Run::new(1, 24);
    let sparse = run.each(|it, robot| match robot {
        Some(_) => format!("== Minute {} ==\n{}", it.minute, run.spend(robot)),
        None => String::new(),
    });
    let short = Run::new(1, 20).log();
    let minutes = |text: &str, asked| read(text, asked).unwrap()[0].1.scenario.minutes();
    assert_eq!([minutes(&sparse, None), minutes(&sparse, Some(32))], [24, 32]);
    assert_eq!(minutes(&format!("Part 2\n{sparse}"), None), 32);
    assert_eq!([minutes(&short, Some(24)), minutes(&run.log(), Some(32))], [24, 24]);
}

#[test]
fn a_heading_gives_the_blueprint() {
    let (one, two, long) = (Run::new(1, 24), Run::new(2, 24), Run::new(2, 32));
    for ((a, b), c) in one.forms().iter().zip(two.forms()).zip(long.forms()) {
        assert_reads_as(
            &format!("## Blueprint #2\n{b}\n{c}\nBlueprint 1:\n{a}"),
            &[&two, &long, &one],
        );
    }
    // Any two forms may share a file, except that a header holds for later tables too.
    let plain = |run: &Run| run.forms().into_iter().skip(4).step_by(5).collect::<Vec<String>>();
    let (mut firsts, seconds) = (plain(&one), plain(&two));
    firsts.retain(|text| text.lines().next().unwrap().contains(char::is_numeric));
    for (a, b) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
        assert_reads_as(&format!("{a}\nBlueprint 2\n{b}"), &[&one, &two]);
    }
    let (a, b) = (one.log(), two.log());
    assert_reads_as(
        &format!("Blueprint 1\n{a}Blueprint 1: 9 geodes\nNow blueprint 2\n{b}"),
        &[&one, &two],
    );
    assert_reads_as(&format!("{EXAMPLE}{a}{}\n{b}", two.blueprint), &[&one, &two]);
    assert_reads_as(&format!("{b}Blueprint 2: 12 geodes\n{a}Blueprint 1: 9"), &[&two, &one]);
    assert_reads_as(&format!("With blueprint 2 we get:\n{b}"), &[&two]);
    assert_reads_as(&format!("{a}Blueprint 2\n{}", two.table("R0 R1 R2 R3")), &[&one, &two]);
    let rows = two.table("2,M,R0,R1,R2,R3") + &one.table("1,M,R0,R1,R2,R3");
    assert_reads_as(&format!("blueprint,minute,ore,clay,obsidian,geode\n{rows}"), &[&two, &one]);
}

#[test]
fn a_mistake_has_its_minute_and_line() {
    let clay = "Spend 2 ore to start building a clay robot.\n";
    let log = |second: &str, third: &str| format!("Minute 1\nMinute 2\n{second}Minute 3\n{third}");
    let table = |third: &str| format!("1 0 0 0\n1 0 0 0\n{third}\n{}", "1 1 0 0\n".repeat(9));
    let cases = [
        (log(clay, ""), (2, 3), "the robot costs 2 ore, but the stock is 1"),
        (log("", &clay.repeat(2)), (3, 5), "the factory builds one robot a minute"),
        (
            log("", &clay.replace('2', "1")),
            (3, 4),
            "it spends 1 ore, but costs 2 ore in blueprint 1",
        ),
        (table("1 2 0 0"), (3, 3), "the robots go from 1,0,0,0 to 1,2,0,0, but the factory builds"),
        (table("0 1 0 0"), (3, 3), "the robots go from 1,0,0,0 to 0,1,0,0, but robots are never"),
        (
            "min build ore clay obs geo\n3 ore 1 1 0 0".into(),
            (3, 2),
            "the row builds ore robot, but",
        ),
    ];
    for (text, place, cause) in cases {
        let mistake = read(&text, None).unwrap()[0].1.mistake.clone().unwrap();
        assert_eq!((mistake.minute, mistake.line), place, "{text}");
        assert!(mistake.cause.starts_with(cause), "{mistake:?}");
    }
}

#[test]
fn remarks_point_out_wrong_figures_and_other_readings() {
    let run = Run::new(1, 24);
    let remarks = |text: &str| read(text, None).unwrap()[0].1.remarks.join(" ");
    assert_eq!(remarks(&run.log()) + &remarks(&run.table("R0 R1 R2 R3")), "");
    assert_eq!(
        remarks(&run.log().replacen("have 2 ore", "have 5 ore", 1)),
        "Minute 2 (line 4) is said to end with 5 ore, but the builds leave 2."
    );
    let at_start: String =
        run.factories[..24].iter().map(|it| format!("{:?}\n", it.robots)).collect();
    assert!(
        remarks(&at_start).ends_with("If they are those at its start, the plan opens 9 geodes.")
    );
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let run = Run::new(1, 24);
    let (log, table) = (run.log(), run.table("M R0 R1 R2 R3"));
    let cases = [
        (run.spend(Some(Mineral::Clay)), "line 1, column 1: this does not say in which minute"),
        (log.replacen("a clay-", "a diamond-", 1), "line 8, column 1: expected a sentence such as"),
        (log.replace("Minute 3 ", "Minute 2 "), "line 7, column 4: minute 2 comes after minute 2"),
        (
            log.replace("Minute 3 ", "Minute 3000 "),
            "line 7, column 4: this minute is past the limit",
        ),
        (table.replacen("2 1 0 0 0", "2 1 0 0", 1), "line 2, column 1: expected 5 whole numbers"),
        (table.replacen("2 1 0", "2 1.5 0", 1), "line 2, column 1: expected 5 whole numbers"),
        (
            run.table("R0,R1,R2,R3").replacen("1,1,0", "1,NaN,0", 1),
            "line 3, column 1: expected 4 whole",
        ),
        (
            run.table("R0 R1 R2 R3").replacen("1 1 0", "1 1 O", 1),
            "line 3, column 1: expected 4 whole numbers",
        ),
        ("min ore clay obs geo\n9 1 3 0 0".into(), "line 2, column 1: the minutes before this row"),
        ("Minute 1: build ore\n".repeat(100_001), "line 100001, column 1: this is past the limit"),
    ];
    for (text, expected) in cases {
        let message = read(&text, None).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
    let stock = run.table("S0 S1 S2 S3");
    for text in [EXAMPLE, &stock, "== Minute 1 ==\n== Minute 2 ==\nsomething else", "1 0 0 0"] {
        assert_eq!(read(text, None), Ok(Vec::new()));
    }
}

proptest! {
    #![proptest_config(repeatable(1500))]

    #[test]
    fn a_damaged_record_is_legal_builds_or_a_message(
        text in damaged(prop::sample::select(Run::new(1, 24).forms())),
    ) {
        let blueprint = geodes::parse(EXAMPLE).unwrap()[0];
        match records::parse(&text) {
            Ok(records) => for record in records {
                if let Ok(reading) = record.read(&blueprint, &Scenario::PART1, None) {
                    assert!(replay(&blueprint, &reading.scenario, &reading.builds).is_ok());
                }
            },
            Err(error) => assert_located(&error, &text),
        }
    }
}
