//! Random programs from a weighted grammar.
//!
//! ```text
//! @statement           a symbol, and then its rules
//! 3| $place = $number  a weight and a template, in which `$name` is a symbol
//! 1| if $condition:
//!  |     $statement    one more line; all that a symbol gives is indented like its line
//! ```
//!
//! A symbol's first rule is its simplest: recursion ends with it, and shrinking tries it.

use fastrand::Rng;
use std::collections::BTreeMap;

/// A symbol that is nested this deep in itself takes its first rule.
const MAX_NESTING: usize = 3;
/// A symbol with more rules loses some in each program, so that the others meet more often.
const FEW_RULES: usize = 6;

#[derive(Clone)]
struct Rule {
    weight: u32,
    template: String,
}

#[derive(Clone)]
pub struct Grammar(BTreeMap<String, Vec<Rule>>);

/// A rule of `symbol`, with a tree for each symbol in its template.
#[derive(Clone)]
pub struct Tree<'a> {
    pub symbol: &'a str,
    template: &'a str,
    pub children: Vec<Tree<'a>>,
}

/// The text before the first symbol, and each symbol with the text after it.
fn parts(template: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let mut parts = template.split('$');
    let start = parts.next().unwrap_or_default();
    let is_after_name = |c: char| !c.is_ascii_lowercase() && c != '_';
    (start, parts.map(move |part| part.split_at(part.find(is_after_name).unwrap_or(part.len()))))
}

impl Grammar {
    /// Panics if `text` is malformed.
    pub fn parse(text: &str) -> Grammar {
        let mut symbols: Vec<(String, Vec<Rule>)> = Vec::new();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(name) = line.strip_prefix('@') {
                symbols.push((name.into(), Vec::new()));
                continue;
            }
            let rules = &mut symbols.last_mut().expect("a rule follows its symbol").1;
            let (weight, template) = line.split_once('|').expect("a rule has a bar");
            let template = template.strip_prefix(' ').unwrap_or(template);
            match weight.parse() {
                Ok(weight) => rules.push(Rule { weight, template: template.into() }),
                Err(_) => {
                    rules.last_mut().expect("a rule has a weight").template +=
                        &format!("\n{template}")
                }
            }
        }
        Grammar(symbols.into_iter().collect())
    }

    pub fn generate(&self, seed: u64) -> Tree<'_> {
        let mut rng = Rng::with_seed(seed);
        let weights = self.0.iter().map(|(symbol, rules)| {
            let weight = |(at, rule): (usize, &Rule)| {
                rule.weight * u32::from(rules.len() <= FEW_RULES || at < 2 || rng.bool())
            };
            (&**symbol, rules.iter().enumerate().map(weight).collect())
        });
        let weights: BTreeMap<&str, Vec<u32>> = weights.collect();
        self.expand("program", &mut Vec::new(), &mut |symbol, nesting| {
            if rng.usize(..MAX_NESTING) < nesting {
                return 0;
            }
            let mut left = rng.u32(..weights[symbol].iter().sum::<u32>());
            let is_chosen =
                |&weight: &u32| left.checked_sub(weight).map(|rest| left = rest).is_none();
            weights[symbol].iter().position(is_chosen).unwrap_or(0)
        })
    }

    pub fn simplest<'a>(&'a self, symbol: &'a str) -> Tree<'a> {
        self.expand(symbol, &mut Vec::new(), &mut |_, _| 0)
    }

    /// `choose` gives the number of a rule, for a symbol and how deep that is nested in itself.
    fn expand<'a>(
        &'a self,
        symbol: &'a str,
        ancestors: &mut Vec<&'a str>,
        choose: &mut dyn FnMut(&str, usize) -> usize,
    ) -> Tree<'a> {
        let rules = self.0.get(symbol).unwrap_or_else(|| panic!("`{symbol}` has no rules"));
        let nesting = ancestors.iter().filter(|&&ancestor| ancestor == symbol).count();
        let template = &rules[choose(symbol, nesting)].template;
        ancestors.push(symbol);
        let children =
            parts(template).1.map(|(child, _)| self.expand(child, ancestors, choose)).collect();
        ancestors.pop();
        Tree { symbol, template, children }
    }
}

impl Tree<'_> {
    pub fn text(&self) -> String {
        let (start, symbols) = parts(self.template);
        let mut text = String::from(start);
        for (child, (_, after)) in self.children.iter().zip(symbols) {
            let line = text.rsplit('\n').next().unwrap_or_default();
            let line_break = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
            text += &child.text().replace('\n', &line_break);
            text += after;
        }
        text
    }
}
