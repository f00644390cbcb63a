//! `aggregates!`: its syntax.

mod expand;

use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Ident, Lit, Token};

use crate::signature::{Signature, literal, parse_all};

pub struct Blocks(Vec<Block>);

/// `impl Type { signatures }`, after its attributes.
struct Block {
    aggregate: Ident,
    state_bytes: u32,
    stable: bool,
    exported: bool,
    requires: Vec<String>,
    signatures: Vec<Signature>,
}

impl Blocks {
    pub fn expand(&self) -> TokenStream {
        self.0.iter().map(expand::block).collect()
    }
}

impl Parse for Blocks {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        parse_all(input).map(Self)
    }
}

impl Parse for Block {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<Token![impl]>()?;
        let aggregate = input.parse()?;
        let body;
        syn::braced!(body in input);
        let mut block = Self {
            aggregate,
            state_bytes: 0,
            stable: false,
            exported: false,
            requires: Vec::new(),
            signatures: parse_all(&body)?,
        };
        for attribute in &attributes {
            let name = attribute.path().require_ident()?.to_string();
            match (name.as_str(), literal(attribute)) {
                ("stable", Err(_)) => block.stable = true,
                ("exported", Err(_)) => block.exported = true,
                ("state_bytes", Ok(Lit::Int(bytes))) => block.state_bytes = bytes.base10_parse()?,
                ("requires", Ok(Lit::Str(sql))) => block.requires.push(sql.value()),
                _ => return Err(syn::Error::new_spanned(attribute, "unknown attribute")),
            }
        }
        let problem = if block.state_bytes == 0 {
            "declare the state's usual size with #[state_bytes = n]"
        } else if block.signatures.iter().any(|signature| signature.comment.is_empty()) {
            "every aggregate needs a doc comment, which becomes its SQL comment"
        } else if block.exported && !block.constants().is_empty() {
            "an exported state has no room for constant arguments"
        } else {
            return Ok(block);
        };
        Err(syn::Error::new(block.aggregate.span(), problem))
    }
}

impl Block {
    /// The position and name of each constant argument in any of the signatures.
    fn constants(&self) -> Vec<(usize, &str)> {
        let mut constants: Vec<_> = (self.signatures.iter())
            .flat_map(|signature| signature.parameters.iter().enumerate())
            .filter(|(_, parameter)| parameter.constant)
            .map(|(position, parameter)| (position, parameter.name.as_str()))
            .collect();
        constants.sort_unstable();
        constants.dedup();
        constants
    }
}
