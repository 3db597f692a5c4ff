//! The attributes of flow Rust. The `tracewright` crate documents and re-exports them.
//!
//! An attribute leaves its item as rustc would compile it, except that arithmetic wraps in every
//! profile. Beside it, it emits the shims and fingerprints that the glue gathers.

mod arithmetic;
mod function;
mod portal;
mod types;

use proc_macro::TokenStream;
use proc_macro2::Ident;
use quote::{ToTokens, format_ident};
use syn::{Attribute, Item};
use tracewright_frontend::syntax::{self, Marks};

macro_rules! attributes {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[proc_macro_attribute]
        pub fn $name(arguments: TokenStream, item: TokenStream) -> TokenStream {
            let arguments = proc_macro2::TokenStream::from(arguments);
            let arguments = (!arguments.is_empty()).then(|| quote::quote!((#arguments)));
            let expanded = syn::parse(item).and_then(|item| expand(syn::parse_quote!(#[$name #arguments]), item));
            expanded.unwrap_or_else(syn::Error::into_compile_error).into()
        }
    )*};
}

attributes! {
    /// Makes a function, struct, enum or `impl` block flow code, which the JIT can see through.
    flow
    /// Makes a function or `impl` block callable from flow code, as ordinary Rust that the JIT does
    /// not look into. On the last fields of a class, it hides them from flow code.
    native
    /// Makes a struct a class. Its first field is `base`: an `Object`, or the class that it extends.
    class
    /// `#[portal(green(a, b))]` makes a flow function the dispatch loop of an interpreter. The greens
    /// are the parameters that say where the guest program is.
    portal
    /// Promises that equal arguments give an equal result, so the JIT may fold or reuse a call. The
    /// annotator checks the promise of a flow function.
    elidable
    /// Makes a flow function that the tracer calls instead of looking inside.
    opaque
}

fn expand(own: Attribute, item: Item) -> syn::Result<proc_macro2::TokenStream> {
    let mut marks = Marks::of(&[own])?;
    match item {
        Item::Fn(mut function) => {
            take_marks(&mut marks, &mut function.attrs)?;
            function::free_function(function, &marks)
        }
        Item::Impl(mut block) => {
            take_marks(&mut marks, &mut block.attrs)?;
            function::impl_block(block, &marks)
        }
        Item::Struct(declared) if marks.class => types::class(declared),
        Item::Struct(declared) => Ok(types::structure(&declared)),
        Item::Enum(declared) => types::enumeration(declared),
        // A constant needs no mark: flow code can use any that it can read.
        constant @ Item::Const(_) => Ok(constant.into_token_stream()),
        other => Err(syn::Error::new_spanned(
            other,
            "this attribute goes on a function, struct, enum or `impl` block",
        )),
    }
}

/// Moves the toolkit's attributes from `attrs` to `marks`.
fn take_marks(marks: &mut Marks, attrs: &mut Vec<Attribute>) -> syn::Result<()> {
    for attr in std::mem::take(attrs) {
        if !marks.add(&attr)? {
            attrs.push(attr);
        }
    }
    Ok(())
}

/// The names under which the macros and the glue share what they have for one item.
struct Key(String);

impl Key {
    fn of(name: &Ident) -> Key {
        Key(syntax::key(&name.span().local_file().unwrap_or_default(), name))
    }

    fn with(&self, suffix: &str) -> Ident {
        format_ident!("{}{suffix}", self.0)
    }
}

/// Files constants where the glue finds them.
fn registered(constants: proc_macro2::TokenStream) -> proc_macro2::TokenStream {
    quote::quote! {
        #[allow(non_upper_case_globals, dead_code, unreachable_code, clippy::all, clippy::undocumented_unsafe_blocks)]
        impl crate::__tracewright::Items { #constants }
    }
}
