//! An SVG bar chart of speed-ups over CPython, on a logarithmic scale.

use super::report::{Table, gain};
use super::vm::Kind;

const MARGIN: f64 = 120.0;
const PANEL: f64 = 380.0;
/// The part of a panel that is left for the figure after the longest bar.
const GUTTER: f64 = 50.0;
const TOP: f64 = 76.0;
const BAR: f64 = 10.0;

/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
fn colour(kind: Kind) -> &'static str {
    match kind {
        Kind::Cpython => "#000000",
        Kind::Pypy => "#e69f00",
        Kind::Interpreter => "#56b4e9",
        Kind::Jit => "#0072b2",
    }
}

fn text(x: f64, y: f64, anchor: &str, size: u32, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y}" text-anchor="{anchor}" font-size="{size}">{words}</text>"#)
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, fill: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y}" width="{width:.1}" height="{height}" fill="{fill}"/>"#)
}

/// For each program and then their mean, the speed-up of each VM but CPython.
fn speed_ups(table: &Table) -> Vec<Vec<Option<f64>>> {
    let others = || 1..table.vms.len();
    let means = others().map(|vm| Some(table.mean(0, vm)?.0)).collect();
    let rows = table.rows.iter().map(|(_, row)| others().map(|vm| gain(row, 0, vm)).collect());
    rows.chain([means]).collect()
}

/// A panel for each table. They have the same programs and VMs, and get the same scale.
pub fn svg(tables: &[Table]) -> String {
    let (vms, programs) = (&tables[0].vms[1..], &tables[0].rows);
    let panels: Vec<_> = tables.iter().map(speed_ups).collect();
    let logs = || panels.iter().flatten().flatten().flatten().map(|gain| gain.log2());
    let (low, high) = (logs().fold(0.0, f64::min).floor(), logs().fold(1.0, f64::max).ceil());
    let row_top = |row: usize| TOP + row as f64 * BAR * (vms.len() + 1) as f64;
    let (width, height) = (MARGIN + PANEL * tables.len() as f64, row_top(programs.len() + 1));

    let mut shapes = vec![rectangle(0.0, 0.0, width, height, "#ffffff")];
    for (index, vm) in vms.iter().enumerate() {
        let x = MARGIN + 120.0 * index as f64;
        shapes.push(rectangle(x, 11.0, BAR, BAR, colour(vm.kind)));
        shapes.push(text(x + 1.5 * BAR, 20.0, "start", 12, vm.kind.label()));
    }
    for (row, name) in programs.iter().map(|row| row.0).chain(["geometric mean"]).enumerate() {
        let middle = row_top(row) + BAR * vms.len() as f64 / 2.0;
        shapes.push(text(MARGIN - 10.0, middle + 4.0, "end", 12, name));
    }
    for (index, (table, panel)) in tables.iter().zip(&panels).enumerate() {
        let left = MARGIN + PANEL * index as f64;
        let x = |log: f64| left + (log - low) / (high - low) * (PANEL - GUTTER);
        shapes.push(text(
            left,
            46.0,
            "start",
            13,
            &format!("{}: speed-up on CPython", table.title),
        ));
        for power in low as i32..=high as i32 {
            let (at, line) = (x(power.into()), if power == 0 { "#000000" } else { "#dddddd" });
            let times = 1u64 << power.unsigned_abs();
            let tick = if power < 0 { format!("1/{times}") } else { format!("{times}×") };
            shapes.push(rectangle(at - 0.5, TOP - 6.0, 1.0, height - TOP, line));
            shapes.push(text(at, TOP - 11.0, "middle", 10, &tick));
        }
        for (row, gains) in panel.iter().enumerate() {
            for (place, (vm, gain)) in vms.iter().zip(gains).enumerate() {
                let (y, log) = (row_top(row) + BAR * place as f64, gain.map_or(0.0, f64::log2));
                let (from, to) = (x(log.min(0.0)), x(log.max(0.0)));
                let figure = gain.map_or("failed".into(), |gain| format!("{gain:.2}"));
                shapes.push(rectangle(from, y, to - from, BAR - 1.0, colour(vm.kind)));
                shapes.push(text(to + 3.0, y + BAR - 2.0, "start", 9, &figure));
            }
        }
    }
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    let head =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">"#);
    format!("{head}\n{}\n</svg>\n", shapes.join("\n"))
}
