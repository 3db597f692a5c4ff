//! Fills in the templates of [`rules`](crate::rules), keeping track of what is in scope.

use crate::rules::{CHOICES, EXPRESSIONS, GENERAL, SIGNED, STATEMENTS, TYPES, UNSIGNED};
use fastrand::Rng;

/// Variables share so few names that they often shadow one another.
const NAMES: usize = 14;
const MAX_DEPTH: usize = 6;
const MAX_BUDGET: usize = 16;

#[derive(Clone)]
struct Variable {
    name: String,
    ty: String,
    is_mutable: bool,
}

#[derive(Clone, Default)]
struct Scope {
    variables: Vec<Variable>,
    labels: Vec<String>,
    may_return: bool,
}

impl Scope {
    fn bring_in(&mut self, new: Scope) {
        self.variables.retain(|old| new.variables.iter().all(|new| new.name != old.name));
        self.variables.extend(new.variables);
        self.labels.extend(new.labels);
    }
}

struct Generator {
    rng: Rng,
    scope: Scope,
    /// The integer types that this program prefers, so that its variables get used.
    favourites: [&'static str; 2],
    functions: usize,
    /// Numbers the labels, the notes and the unique names.
    serial: usize,
    depth: usize,
    /// How many statements the function has at its top.
    length: usize,
    /// How many more templates the current one of those may choose freely.
    budget: usize,
}

/// A few functions, and a portal `run` that goes through its inputs and notes what it computes.
pub fn program(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let favourites = [SIGNED[rng.usize(..SIGNED.len())], UNSIGNED[rng.usize(..UNSIGNED.len())]];
    let scope = Scope::default();
    let mut generator = Generator {
        rng,
        scope,
        favourites,
        functions: 0,
        serial: 0,
        depth: 0,
        length: 0,
        budget: 0,
    };
    let mut text = String::new();
    for number in 0..generator.rng.usize(..3) {
        let body = generator.body(true, 4, "`;` `Option<i64>`");
        text += &format!(
            "#[flow]\nfn helper_{number}(vm: &Vm, mut a: i64, b: i64, x: f64) -> Option<i64> {{{body}\n}}\n"
        );
        generator.functions += 1;
    }
    let body = generator.body(false, 10, "`;`");
    text + &format!(
        "#[portal(green())]\npub fn run(vm: &Vm, inputs: Frozen<Input>, mut at: usize) {{\nloop {{\n\
         merge_point!();\nif at == inputs.len() {{ return; }}\n\
         let Input {{ mut a, b, x }} = inputs[at];\nat += 1;{body}\nloop_header!();\n}}\n}}\n"
    )
}

impl Generator {
    fn choose<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    fn body(&mut self, may_return: bool, length: usize, template: &str) -> String {
        let variable = |(name, ty): (&str, &str)| Variable {
            name: name.into(),
            ty: ty.into(),
            is_mutable: name == "a",
        };
        let variables = [("a", "i64"), ("b", "i64"), ("x", "f64")].map(variable).into();
        (self.scope, self.length) = (Scope { variables, labels: Vec::new(), may_return }, length);
        let call = self
            .functions
            .checked_sub(1)
            .map(|last| format!("\nnote(vm, 0, helper_{last}(vm, b, a, x).unwrap_or(-1));"));
        call.unwrap_or_default() + &self.fill(template)
    }

    fn integer_type(&mut self, marker: &str) -> &'static str {
        let signed = marker == "$S" || (marker != "$N" && self.rng.bool());
        match self.rng.u8(..4) {
            0 => self.choose(if signed { &SIGNED } else { &UNSIGNED }),
            _ => self.favourites[usize::from(!signed)],
        }
    }

    fn any_type(&mut self) -> String {
        let (ty, ..) = if self.rng.u8(..3) == 0 { TYPES[0] } else { self.choose(TYPES) };
        ty.replace("$T", self.integer_type("$T"))
    }

    /// Decides the types and the words in capitals that are still open.
    fn specialise(&mut self, template: &str) -> String {
        self.serial += 1;
        let named = template.replace("UNIQUE", &format!("unique_{}", self.serial));
        let mut text = named.replace("$X", &self.any_type());
        for marker in ["$T", "$U", "$S", "$N"] {
            text = text.replace(marker, self.integer_type(marker));
        }
        for (word, options) in CHOICES {
            while text.contains(word) {
                text = text.replacen(word, self.choose(options), 1);
            }
        }
        text
    }

    fn variables(&self, ty: &str, to_assign: bool) -> Vec<String> {
        let fitting =
            self.scope.variables.iter().filter(|it| it.ty == ty && (it.is_mutable || !to_assign));
        fitting.map(|variable| variable.name.clone()).collect()
    }

    /// Whether there is a variable for each assignment in `template`, and a function for each call.
    fn can_fill(&self, template: &str) -> bool {
        template.split('`').skip(1).step_by(2).all(|hole| match hole.strip_prefix('!') {
            Some(ty) => !self.variables(ty, true).is_empty(),
            None => hole != "&" || self.functions > 0,
        })
    }

    fn fill(&mut self, template: &str) -> String {
        let (mut outer, mut new, mut text) = (self.scope.clone(), Scope::default(), String::new());
        self.depth += 1;
        for (at, part) in template.split('`').enumerate() {
            if at % 2 == 0 {
                text += part;
                continue;
            }
            match part.split_at(1) {
                ("?", ty) if is_integer(ty) && self.rng.u8(..3) == 0 => text += &self.literal(ty),
                ("?", ty) => text += &self.expression(ty),
                ("#", ty) => text += &self.literal(ty),
                ("!", ty) => {
                    text += &self.rng.choice(self.variables(ty, true)).expect("it was checked")
                }
                ("+", ty) => text += &self.declare(ty, &mut new),
                ("'", _) => {
                    self.serial += 1;
                    new.labels.push(format!("'loop_{}", self.serial));
                    text += &new.labels[0];
                }
                ("^", _) => self.scope.bring_in(std::mem::take(&mut new)),
                ("-", _) => self.scope = outer.clone(),
                ("*", _) => {
                    let variables = self.scope.variables.iter_mut().chain(&mut outer.variables);
                    variables.for_each(|variable| variable.is_mutable = false);
                }
                ("|", _) => (self.scope.labels, self.scope.may_return) = (Vec::new(), false),
                (";", _) => text += &self.statements(),
                ("@", _) => text += &self.jump(),
                ("&", _) => {
                    let number = self.rng.usize(..self.functions);
                    text += &self.fill(&format!("helper_{number}(vm, `?i64`, `?i64`, `f64`)"));
                }
                _ => text += &self.expression(part),
            }
        }
        self.depth -= 1;
        text
    }

    fn fill_in_own_scope(&mut self, template: &str) -> String {
        let outer = self.scope.clone();
        let text = self.fill(template);
        self.scope = outer;
        text
    }

    fn declare(&mut self, ty: &str, new: &mut Scope) -> String {
        let names = std::iter::repeat_with(|| format!("v{}", self.rng.usize(..NAMES)));
        let mut unused = names.filter(|name| new.variables.iter().all(|other| other.name != *name));
        let (name, is_mutable) = (unused.next().unwrap_or_default(), ty.starts_with("mut "));
        let text = if is_mutable { format!("mut {name}") } else { name.clone() };
        new.variables.push(Variable { name, ty: ty.trim_start_matches("mut ").into(), is_mutable });
        text
    }

    fn literal(&mut self, ty: &str) -> String {
        let (bits, is_signed) = (ty[1..].parse().unwrap_or(64), ty.starts_with('i'));
        let max = (1_i128 << (bits - u32::from(is_signed))) - 1;
        let number = match self.rng.u8(..6) {
            0 => max - self.rng.i128(0..2),
            1 => self.rng.i128(0..=max),
            _ => self.rng.i128(0..10),
        };
        match self.rng.u8(..4) {
            0 if is_signed => format!("({})", !number),
            1 => format!("{number:#x}"),
            _ => number.to_string(),
        }
    }

    fn expression(&mut self, ty: &str) -> String {
        let is_leaf = self.budget == 0 || self.rng.usize(..MAX_DEPTH + 1) < self.depth;
        let variables = self.variables(ty, false);
        if is_leaf && !variables.is_empty() && (ty == "i64" || self.rng.u8(..8) != 0) {
            return self.rng.choice(variables).unwrap_or_default();
        }
        let template = loop {
            let template = match self.rng.u8(..4) {
                _ if is_leaf => TYPES.iter().find_map(|row| instance(row.0, ty, row.1)),
                0 => Some(self.choose(GENERAL).replace("$X", ty)),
                _ => {
                    let fitting =
                        EXPRESSIONS.iter().filter_map(|rule| instance(rule.0, ty, rule.1));
                    self.rng.choice(Vec::from_iter(fitting))
                }
            };
            let template = template.map(|template| self.specialise(&template));
            if let Some(template) = template.filter(|template| self.can_fill(template)) {
                break template;
            }
        };
        self.budget = self.budget.saturating_sub(usize::from(!is_leaf));
        format!("({})", self.fill_in_own_scope(&template).trim())
    }

    /// They end with a note of each variable that they declare or may have assigned.
    fn statements(&mut self) -> String {
        let (outer, mut text) = (self.scope.clone(), String::new());
        let count = if self.depth == 1 { self.length } else { self.rng.usize(1..3) };
        for at in 0..count {
            if self.depth == 1 {
                self.budget = self.rng.usize(2..MAX_BUDGET);
            } else if self.budget == 0 {
                break;
            }
            let rule = if self.depth == 1 && at < count / 3 {
                self.choose(&STATEMENTS[..4])
            } else {
                self.choose(STATEMENTS)
            };
            let template = self.specialise(rule);
            if self.can_fill(&template) {
                self.budget -= 1;
                let is_let = template.starts_with("let");
                let filled =
                    if is_let { self.fill(&template) } else { self.fill_in_own_scope(&template) };
                text += &format!("\n{}", filled.trim());
                let declared = self.scope.variables.last().filter(|_| is_let).cloned();
                text.extend(declared.filter(|_| self.rng.bool()).map(|it| self.note(&it)));
            }
        }
        let skipped = if self.depth == 1 { 0 } else { self.scope.variables.len() - 2 };
        text.extend(self.scope.variables.clone()[skipped..].iter().map(|it| self.note(it)));
        // What follows in the template is in the same block, so it can't see what was shadowed.
        let is_kept = |old: &&Variable| {
            self.scope
                .variables
                .iter()
                .any(|it| it.name == old.name && it.ty == old.ty && it.is_mutable == old.is_mutable)
        };
        let variables = outer.variables.iter().filter(is_kept).cloned().collect();
        self.scope = Scope { variables, ..outer };
        text
    }

    fn note(&mut self, Variable { name, ty, .. }: &Variable) -> String {
        let summary = TYPES.iter().find_map(|row| instance(row.0, ty, row.2)).unwrap_or_default();
        self.serial += 1;
        format!("\nnote(vm, {}, {});", self.serial, summary.replace("VALUE", name))
    }

    fn jump(&mut self) -> String {
        let to_label = |label| [format!("break {label};"), format!("continue {label};")];
        let mut jumps: Vec<String> = self.scope.labels.iter().flat_map(to_label).collect();
        if self.scope.may_return {
            jumps.extend(["return `Option<i64>`;".into(), "`Option<$T>`?;".into()]);
        }
        let jump = self.rng.choice(jumps).unwrap_or_default();
        let template = self.specialise(&jump);
        self.fill_in_own_scope(&template)
    }
}

fn is_integer(ty: &str) -> bool {
    SIGNED.contains(&ty) || UNSIGNED.contains(&ty)
}

/// `template`, with the integer type for which `pattern` is `ty`, if there is one.
fn instance(pattern: &str, ty: &str, template: &str) -> Option<String> {
    let markers = [("$T", SIGNED), ("$T", UNSIGNED), ("$S", SIGNED), ("$N", UNSIGNED)];
    let mut bindings = markers.into_iter().flat_map(|(marker, all)| all.map(|int| (marker, int)));
    match bindings
        .find(|(marker, int)| pattern.contains(marker) && pattern.replace(marker, int) == ty)
    {
        Some((marker, int)) => Some(template.replace(marker, int)),
        None => (pattern == ty).then(|| template.into()),
    }
}
