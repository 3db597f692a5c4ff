//! The readings of Rust syntax that the front end and the attribute macros must share.

use std::path::Path;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::visit::Visit;
use syn::{Attribute, Expr, FnArg, Ident, Pat, Signature, Token, Type};
use tracewright_ir::builder::default_tag_type;
use tracewright_ir::{Scalar, fingerprint};

/// A name for the item `ident` of `file` that is unique in its crate. The macros file what they
/// emit under it, and the glue finds it there whatever the item's privacy.
pub fn key(file: &Path, ident: &Ident) -> String {
    let file = file.canonicalize().unwrap_or_else(|_| file.into());
    let tail: Vec<_> = file.iter().rev().take(2).map(|part| part.to_string_lossy()).collect();
    let start = ident.span().start();
    let hash = fingerprint::of(&tail.join("/"), &[start.line as u64, start.column as u64]);
    format!("{}_{:08x}", name(ident), hash >> 32)
}

/// An identifier without its `r#`.
pub fn name(ident: &Ident) -> String {
    syn::ext::IdentExt::unraw(ident).to_string()
}

/// The toolkit's attributes on an item.
#[derive(Clone, Default)]
pub struct Marks {
    /// `#[flow]`
    pub flow: bool,
    /// `#[native]`
    pub native: bool,
    /// `#[class]`
    pub class: bool,
    /// `#[elidable]`
    pub elidable: bool,
    /// `#[opaque]`
    pub opaque: bool,
    /// `#[virtual_method]`
    pub virtual_method: bool,
    /// `#[portal]`, with its greens.
    pub portal: Option<Vec<Ident>>,
}

impl Marks {
    /// Reads the toolkit's attributes among `attrs`.
    pub fn of(attrs: &[Attribute]) -> syn::Result<Marks> {
        let mut marks = Marks::default();
        attrs.iter().try_for_each(|attr| marks.add(attr).map(|_| ()))?;
        Ok(marks)
    }

    /// Notes `attr`, and says whether it is one of the toolkit's.
    pub fn add(&mut self, attr: &Attribute) -> syn::Result<bool> {
        let flag = match last_name(attr.path()).as_str() {
            "flow" => &mut self.flow,
            "native" => &mut self.native,
            "class" => &mut self.class,
            "elidable" => &mut self.elidable,
            "opaque" => &mut self.opaque,
            "virtual_method" => &mut self.virtual_method,
            "portal" => {
                let Greens(greens) = attr.parse_args()?;
                self.portal = Some(greens);
                return Ok(true);
            }
            _ => return Ok(false),
        };
        *flag = true;
        attr.meta.require_path_only().map(|_| true)
    }

    /// Whether the item has any of them.
    pub fn any(&self) -> bool {
        self.flow
            || self.native
            || self.class
            || self.elidable
            || self.opaque
            || self.virtual_method
            || self.portal.is_some()
    }
}

struct Greens(Vec<Ident>);

impl Parse for Greens {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let word: Ident = input.parse()?;
        if word != "green" {
            return Err(syn::Error::new(word.span(), "expected `green(...)`"));
        }
        let names;
        syn::parenthesized!(names in input);
        Ok(Greens(Punctuated::<Ident, Token![,]>::parse_terminated(&names)?.into_iter().collect()))
    }
}

/// The last segment of a path.
pub fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|segment| name(&segment.ident)).unwrap_or_default()
}

/// Whether a function of this signature, in an `impl` with these generics, gets a shim.
pub fn has_shim(signature: &Signature, enclosing: Option<&syn::Generics>) -> bool {
    struct Plain(bool);
    impl Visit<'_> for Plain {
        fn visit_type(&mut self, ty: &Type) {
            match ty {
                Type::Reference(to)
                    if is_named(&to.elem, "str")
                        && to.lifetime.as_ref().is_some_and(|l| l.ident == "static") => {}
                Type::Reference(_) | Type::ImplTrait(_) | Type::FnPtr(_) => self.0 = false,
                _ => syn::visit::visit_type(self, ty),
            }
        }
    }
    let mut plain =
        Plain([Some(&signature.generics), enclosing].iter().flatten().all(|g| g.params.is_empty()));
    for input in &signature.inputs {
        match input {
            FnArg::Typed(syn::PatType { ty, .. }) => {
                plain.visit_type(if let Type::Reference(to) = &**ty { &to.elem } else { ty })
            }
            FnArg::Receiver(_) => {}
        }
    }
    plain.visit_return_type(&signature.output);
    plain.0
}

/// Whether `ty` is a path that ends in `name`.
pub fn is_named(ty: &Type, name: &str) -> bool {
    matches!(ty, Type::Path(path) if last_name(&path.path) == name)
}

/// The type of an enum's tag, and the tag of each variant.
pub fn tags(item: &syn::ItemEnum) -> syn::Result<(Scalar, Vec<i64>)> {
    let mut next = 0_i64;
    let tags = item.variants.iter().map(|variant| {
        let tag = match &variant.discriminant {
            Some((_, expr)) => {
                int_literal(expr).and_then(|value| i64::try_from(value).ok()).ok_or_else(|| {
                    syn::Error::new_spanned(expr, "a discriminant must be an integer literal")
                })?
            }
            None => next,
        };
        next = tag.wrapping_add(1);
        Ok(tag)
    });
    let tags: Vec<i64> = tags.collect::<syn::Result<_>>()?;
    let Some(repr) = item.attrs.iter().find(|attr| attr.path().is_ident("repr")) else {
        let small = tags.iter().all(|tag| (0..tags.len().max(256) as i64).contains(tag));
        return Ok((if small { default_tag_type(tags.len()) } else { Scalar::I64 }, tags));
    };
    let stated = Scalar::parse(&repr.parse_args::<Ident>()?.to_string()).filter(|ty| ty.is_int());
    let message = "the `repr` of a flow enum must be an integer type";
    stated.map(|ty| (ty, tags)).ok_or_else(|| syn::Error::new_spanned(repr, message))
}

/// The value of an integer, byte or `char` literal, perhaps negated.
pub fn int_literal(expr: &Expr) -> Option<i128> {
    match expr {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(int), .. })
            if !int.suffix().starts_with('f') =>
        {
            int.base10_parse().ok()
        }
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Byte(byte), .. }) => Some(byte.value().into()),
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Char(c), .. }) => Some(c.value() as i128),
        Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }) => {
            int_literal(expr).map(|value| -value)
        }
        Expr::Paren(inner) => int_literal(&inner.expr),
        _ => None,
    }
}

/// The arguments of `matches!`.
pub struct Matches {
    /// What is tested.
    pub value: Expr,
    /// The pattern.
    pub pattern: Pat,
    /// The condition after `if`.
    pub guard: Option<Expr>,
}

impl Parse for Matches {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (value, _) = (input.parse()?, input.parse::<Token![,]>()?);
        let pattern = Pat::parse_multi_with_leading_vert(input)?;
        let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
        input.parse::<Option<Token![,]>>()?;
        Ok(Matches { value, pattern, guard })
    }
}

/// The expressions in a macro call, which are only tokens to a visitor.
pub(crate) fn macro_operands(call: &syn::Macro) -> Vec<Expr> {
    if last_name(&call.path) == "matches" {
        let operands = |Matches { value, guard, .. }| [value].into_iter().chain(guard).collect();
        return call.parse_body().map(operands).unwrap_or_default();
    }
    let list = syn::punctuated::Punctuated::<Expr, Token![,]>::parse_terminated;
    call.parse_body_with(list).map(Vec::from_iter).unwrap_or_default()
}

/// A `#[portal]` function, taken apart.
pub struct Portal<'a> {
    /// Its parameters: the greens, then the others in order.
    pub params: Vec<(&'a Ident, &'a Type)>,
    /// The parameter that is the VM.
    pub vm: &'a Ident,
    /// The statement that is the dispatch loop.
    pub dispatch: usize,
}

impl<'a> Portal<'a> {
    /// Checks the form of a portal.
    pub fn new(
        signature: &'a Signature,
        block: &syn::Block,
        greens: &[Ident],
    ) -> syn::Result<Portal<'a>> {
        let fail = |message: &str| syn::Error::new(signature.ident.span(), message);
        let params = signature.inputs.iter().map(|input| match input {
            FnArg::Typed(syn::PatType { pat, ty, .. }) if let Pat::Ident(name) = &**pat => {
                Ok((&name.ident, &**ty))
            }
            _ => Err(syn::Error::new_spanned(
                input,
                "each parameter of a portal must be a plain name",
            )),
        });
        let mut params: Vec<_> = params.collect::<syn::Result<_>>()?;
        for (at, green) in greens.iter().enumerate() {
            if greens[..at].contains(green) || !params.iter().any(|param| param.0 == green) {
                return Err(syn::Error::new(
                    green.span(),
                    format!("the green `{green}` must name a parameter, once"),
                ));
            }
        }
        params.sort_by_key(|param| {
            greens.iter().position(|green| green == param.0).unwrap_or(usize::MAX)
        });
        let is_vm = |ty: &Type| matches!(ty, Type::Reference(to) if is_named(&to.elem, "Vm"));
        let vm = params
            .iter()
            .find(|param| is_vm(param.1))
            .ok_or_else(|| fail("a portal needs a parameter of type `&Vm`"))?
            .0;
        if !has_shim(signature, None)
            || params.iter().any(|p| matches!(p.1, Type::Reference(to) if to.mutability.is_some()))
        {
            return Err(fail("a portal is not generic, and owns its parameters and its result"));
        }
        let dispatch = block.stmts.iter().position(|stmt| match stmt {
            syn::Stmt::Expr(Expr::Loop(dispatch), _) => {
                dispatch.body.stmts.first().is_some_and(is_merge_point)
            }
            _ => false,
        });
        let message = "a portal's body must have a `loop` that starts with `merge_point!();`";
        Ok(Portal { params, vm, dispatch: dispatch.ok_or_else(|| fail(message))? })
    }
}

fn is_merge_point(stmt: &syn::Stmt) -> bool {
    matches!(stmt, syn::Stmt::Macro(call) if last_name(&call.mac.path) == "merge_point")
}
