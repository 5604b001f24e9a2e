//! Whether a prism's outline encloses an area.

type Corner = [f64; 2];

/// What is wrong with the outline, if anything.
pub(crate) fn fault(outline: &[Corner]) -> Option<String> {
    if outline.len() < 3 {
        return Some(format!("a prism needs an outline of at least 3 points, but has {}", outline.len()));
    }
    let edge = |index: usize| (outline[index], outline[(index + 1) % outline.len()]);
    for first in 0..outline.len() {
        if let Some(second) = (first + 2..outline.len()).find(|&second| cross(edge(first), edge(second))) {
            return Some(format!(
                "the outline crosses itself, between the edges from points {first} and {second}"
            ));
        }
    }
    let twice_area: f64 = (0..outline.len()).map(edge).map(|(a, b)| turn(outline[0], a, b)).sum();
    (twice_area.abs() < 1e-9).then(|| "the outline encloses no area".to_owned())
}

fn turn(a: Corner, b: Corner, c: Corner) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn cross((a, b): (Corner, Corner), (c, d): (Corner, Corner)) -> bool {
    // Rounding must not make edges that only touch, or lie in one line, count as crossing.
    const TOUCHING: f64 = -1e-12;
    turn(a, b, c) * turn(a, b, d) < TOUCHING && turn(c, d, a) * turn(c, d, b) < TOUCHING
}
