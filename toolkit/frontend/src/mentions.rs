//! Finds the flow functions that ordinary Rust can call, and the classes that it can build or write.
//!
//! Ordinary Rust is not analysed, so this goes by the names that occur in it. A name that means
//! something else there only makes the annotator assume less.

use crate::Reader;
use crate::declare::{FunctionItem, Items};
use crate::syntax::name;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use rustc_hash::FxHashSet;
use tracewright_ir::{Type, short_name};

#[derive(Default)]
pub(crate) struct Mentions {
    /// Names that do not follow a dot or `fn`.
    pub plain: FxHashSet<String>,
    /// Names that follow a dot.
    pub dotted: FxHashSet<String>,
    /// Names that follow `::`, each after the name before that, if there is one.
    qualified: FxHashSet<(String, String)>,
    /// Names that `type` and `as` introduce.
    aliases: FxHashSet<String>,
}

impl Mentions {
    pub fn of(code: &dyn ToTokens) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.scan(code.to_token_stream());
        mentions
    }

    pub fn into_names(self) -> Vec<String> {
        self.plain.into_iter().chain(self.dotted).collect()
    }

    fn scan(&mut self, tokens: TokenStream) {
        // The last three tokens; a group or a literal counts as an empty one.
        let mut recent = [const { String::new() }; 3];
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            let text = match &token {
                TokenTree::Ident(ident) => name(ident),
                TokenTree::Punct(punct) => punct.as_char().into(),
                _ => String::new(),
            };
            // `use<...>` in a type is no import.
            let is_import =
                text == "use" && tokens.peek().is_some_and(|next| next.to_string() != "<");
            match (token, recent.each_ref().map(String::as_str)) {
                (TokenTree::Group(group), _) => self.scan(group.stream()),
                (TokenTree::Ident(_), _) if is_import => {
                    let import: Vec<_> = tokens
                        .by_ref()
                        .take_while(|t| !matches!(t, TokenTree::Punct(p) if p.as_char() == ';'))
                        .collect();
                    // An import alone uses nothing, but after a renaming the uses are hard to follow.
                    let import = TokenStream::from_iter(import);
                    if import.to_string().contains(" as ") {
                        self.scan(import);
                    }
                }
                (TokenTree::Ident(_), [_, _, "fn"]) => {}
                (TokenTree::Ident(_), [_, before, "."]) if before != "." => {
                    _ = self.dotted.insert(text.clone())
                }
                (TokenTree::Ident(_), [owner, first, second]) => {
                    if [first, second] == [":", ":"] {
                        self.qualified.insert((owner.into(), text.clone()));
                    } else if second == "type" || second == "as" {
                        self.aliases.insert(text.clone());
                    }
                    self.plain.insert(text.clone());
                }
                _ => {}
            }
            recent.rotate_left(1);
            recent[2] = text;
        }
    }

    fn may_call(&self, function: &FunctionItem, owner: Option<&str>) -> bool {
        let own = name(&function.signature.ident);
        let Some(owner) = owner else { return self.plain.contains(&own) };
        let mut spellings =
            [owner, "Self", ">", ""].into_iter().chain(self.aliases.iter().map(String::as_str));
        (function.signature.receiver().is_some() && self.dotted.contains(&own))
            || (self.plain.contains(&own)
                && spellings
                    .any(|spelling| self.qualified.contains(&(spelling.into(), own.clone()))))
    }
}

impl Reader {
    pub(crate) fn mark_what_the_host_uses(&mut self, items: &Items, is_library: bool) {
        let mut mentions = Mentions::default();
        items.others.iter().for_each(|code| mentions.scan(code.to_token_stream()));
        let (natives, mut flow): (Vec<_>, Vec<_>) =
            items.functions.iter().partition(|item| item.marks.native);
        flow.retain(|item| !self.is_prelude(item.scope.module));
        let mut unanalysed = natives;
        // Text that `include!` brings in can name anything.
        let mut anything = false;
        loop {
            for item in std::mem::take(&mut unanalysed) {
                mentions.scan(item.block.to_token_stream());
                mentions.plain.extend(
                    item.owner.map(|owner| short_name(&self.program.defs[owner].name).into()),
                );
            }
            anything |= mentions.plain.contains("include");
            flow.retain(|&item| {
                let owner = item.owner.map(|owner| short_name(&self.program.defs[owner].name));
                if !(anything || (is_library && item.public) || mentions.may_call(item, owner)) {
                    return true;
                }
                let function = &mut self.program.functions[item.id];
                let mut is_generic = !function.type_params.is_empty();
                function.params.iter().for_each(|p| {
                    p.ty.walk(&mut |ty| is_generic |= matches!(ty, Type::Func(..) | Type::Infer))
                });
                // The host may call a generic function with any types, so its body counts as the host's.
                function.flags.entry = !is_generic;
                unanalysed.extend(is_generic.then_some(item));
                false
            });
            if unanalysed.is_empty() {
                break;
            }
        }
        for (id, def) in self.program.defs.iter_mut_enumerated().filter(|(_, def)| def.is_class()) {
            let mut mutable = def.variants[0].fields.iter().filter(|field| field.changes.is_some());
            def.flags.open = anything
                || (is_library && items.public_classes.contains(&id))
                || mentions.plain.contains(short_name(&def.name))
                || mutable.any(|field| mentions.dotted.contains(&field.name));
        }
    }
}
