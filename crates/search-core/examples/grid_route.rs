//! The quickest way across a map, where mud (`~`) takes five times as long as grass.

const MAP: [&str; 5] = [
    "S..#....~~..", //
    ".#.#.##.~~#.",
    ".#...#..~~#.",
    ".#~~~#.##...",
    "..~~~....~#G",
];

/// The time that it takes to step onto a cell, if that is possible.
fn time_at((x, y): (usize, usize)) -> Option<usize> {
    match MAP.get(y)?.as_bytes().get(x)? {
        b'#' => None,
        b'~' => Some(5),
        _ => Some(1),
    }
}

fn main() {
    let goal: (usize, usize) = (11, 4);
    let outcome = search_core::astar(
        (0, 0),
        |&(x, y): &(usize, usize)| {
            let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
            around.into_iter().filter_map(|cell| Some((cell, time_at(cell)?)))
        },
        // No way is shorter than one over grass with nothing in between.
        |&(x, y)| x.abs_diff(goal.0) + y.abs_diff(goal.1),
        |&cell| cell == goal,
    );

    let Some(path) = outcome.path() else { return println!("{:?}", outcome.verdict) };
    for (y, row) in MAP.iter().enumerate() {
        let draw =
            |(x, mark): (usize, char)| if path.states.contains(&(x, y)) { 'o' } else { mark };
        println!("{}", row.char_indices().map(draw).collect::<String>());
    }
    println!("time {}, after {} expansions", path.cost, outcome.stats.expanded);
}
