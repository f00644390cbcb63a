//! Collects the entry points and the SQL of a declaration.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

/// Overloads share support functions, so each symbol and each statement is kept once.
#[derive(Default)]
pub struct Output {
    symbols: BTreeSet<String>,
    exports: TokenStream,
    statements: Vec<String>,
}

impl Output {
    /// Exports `entry`, an expression over `fcinfo`, and returns its C symbol.
    pub fn export(&mut self, name: &str, entry: TokenStream) -> String {
        let symbol = format!("aggx_{name}");
        if self.symbols.insert(symbol.clone()) {
            self.exports.extend(quote!(crate::declare::export!(#symbol, |fcinfo| #entry);));
        }
        symbol
    }

    pub fn statement(&mut self, sql: String) {
        if !self.statements.contains(&sql) {
            self.statements.push(sql);
        }
    }

    /// The exports, and the SQL under `name`, to be run after the SQL named in `requires`.
    pub fn finish(self, name: &str, requires: &[String]) -> TokenStream {
        let (mut tokens, sql) = (self.exports, self.statements.join("\n"));
        if !sql.is_empty() {
            tokens.extend(quote! {
                pgrx::extension_sql!(#sql, name = #name, requires = [#(#requires),*]);
            });
        }
        tokens
    }
}
