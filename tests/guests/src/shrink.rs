//! Makes a failing program small: first by its grammar, and then by dropping lines.

use crate::grammar::{Grammar, Tree};

/// A short text for which `fails` holds, as it does for `tree`.
pub fn shrink<'a>(
    grammar: &'a Grammar,
    mut tree: Tree<'a>,
    fails: impl Fn(&str) -> bool,
) -> String {
    loop {
        let before = tree.text().len();
        simplify(grammar, &mut tree, &mut Vec::new(), &fails);
        if tree.text().len() == before {
            return drop_lines(&tree.text(), &fails);
        }
    }
}

fn at<'t, 'a>(tree: &'t mut Tree<'a>, path: &[usize]) -> &'t mut Tree<'a> {
    path.iter().fold(tree, |tree, &child| &mut tree.children[child])
}

fn descendants<'a>(tree: &Tree<'a>, symbol: &str, found: &mut Vec<Tree<'a>>) {
    for child in &tree.children {
        if child.symbol == symbol {
            found.push(child.clone());
        } else {
            descendants(child, symbol, found);
        }
    }
}

fn simplify<'a>(
    grammar: &'a Grammar,
    root: &mut Tree<'a>,
    path: &mut Vec<usize>,
    fails: &dyn Fn(&str) -> bool,
) {
    let original = at(root, path).clone();
    let mut candidates = vec![grammar.simplest(original.symbol)];
    descendants(&original, original.symbol, &mut candidates);
    candidates.retain(|candidate| candidate.text().len() < original.text().len());
    let is_simpler = candidates.into_iter().any(|candidate| {
        *at(root, path) = candidate;
        fails(&root.text())
    });
    if !is_simpler {
        *at(root, path) = original;
    }
    for child in 0..at(root, path).children.len() {
        path.push(child);
        simplify(grammar, root, path, fails);
        path.pop();
    }
}

fn drop_lines(text: &str, fails: &dyn Fn(&str) -> bool) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    for count in [8, 4, 3, 2, 1, 4, 3, 2, 1] {
        for start in (0..lines.len()).rev() {
            if let Some(after) = lines.get(start + count..) {
                let rest = [&lines[..start], after].concat();
                if fails(&rest.join("\n")) {
                    lines = rest;
                }
            }
        }
    }
    lines.join("\n")
}

#[test]
fn only_what_fails_is_left() {
    let grammar = Grammar::parse(
        "@program\n1| setup\n | $sum\n | $sum\n@sum\n0| $digit\n1| ($sum + $sum)\n@digit\n1| 0\n1| 7",
    );
    let fails = |text: &str| text.contains('7');
    let tree = (0..).map(|seed| grammar.generate(seed)).find(|tree| fails(&tree.text())).unwrap();
    assert!(tree.text().contains('+'));
    assert_eq!(shrink(&grammar, tree, fails), "7");
}
