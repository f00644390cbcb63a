//! `aggregates!`: the support functions and `CREATE AGGREGATE` for each signature.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;

use super::Block;
use crate::output::Output;
use crate::signature::{Signature, SqlType};

pub(super) fn block(block: &Block) -> TokenStream {
    let prefix = block.aggregate.to_string().to_snake_case();
    let state = if block.exported { format!("aggx_internal.{prefix}") } else { "internal".into() };
    let module = if block.exported { quote!(exported) } else { quote!(internal) };
    let mut expansion = Expansion {
        block,
        prefix,
        state,
        entries: quote!(crate::declare::#module),
        output: Output::default(),
    };
    if block.exported {
        expansion.state_type();
    }
    for signature in &block.signatures {
        for types in signature.overloads() {
            expansion.aggregate(signature, &types);
        }
    }
    expansion.output.finish(&expansion.prefix, &block.requires)
}

struct Expansion<'a> {
    block: &'a Block,
    /// What the names of the support functions start with.
    prefix: String,
    /// The SQL type of the state.
    state: String,
    /// The module with the generic entry points.
    entries: TokenStream,
    output: Output,
}

impl Expansion<'_> {
    fn aggregate(&mut self, signature: &Signature, types: &[SqlType]) {
        let (state, bytes) = (self.state.clone(), self.block.state_bytes);
        let [add, enter, remove] = self.transitions(types);
        let finish = self.final_function(signature, types);
        let mut options = vec![
            format!("SFUNC = {add}, STYPE = {state}, SSPACE = {bytes}"),
            format!("MSFUNC = {enter}, MSTYPE = {state}, MSSPACE = {bytes}"),
            format!("MINVFUNC = {remove}"),
            format!("FINALFUNC = {finish}"),
            format!("MFINALFUNC = {finish}"),
        ];
        if signature.result.is_polymorphic() {
            options.push("FINALFUNC_EXTRA, MFINALFUNC_EXTRA".into());
        }
        options.extend(self.parallel_options());

        let name = format!("{}({})", signature.name, signature.named(types));
        self.output.statement(format!(
            "CREATE AGGREGATE {name} (\n    {}\n);\nCOMMENT ON AGGREGATE {name} IS {};\n",
            options.join(",\n    "),
            signature.comment_literal(),
        ));
    }

    /// The plain, moving and inverse transition functions.
    fn transitions(&mut self, types: &[SqlType]) -> [String; 3] {
        let (block, entries, aggregate) = (self.block, self.entries.clone(), &self.block.aggregate);
        let (arguments, state) = (self.after_state(types), self.state.clone());
        let mut define = |role: &str, variant: &str, entry| {
            let symbol = self.export(&format!("{role}{variant}"), entry);
            self.function(role, &arguments, &state, "", &symbol)
        };
        if block.exported {
            // Compiled for each type, as a caller such as Citus does not say which it passes.
            let variant: String = types.iter().map(|of| format!("_{}", of.0)).collect();
            let types: Vec<_> = types.iter().map(SqlType::constant).collect();
            let entry = |role| quote!(#entries::#role::<#aggregate>(fcinfo, &[#(#types),*]));
            let add = define("add", &variant, entry(quote!(add)));
            [add.clone(), add, define("remove", &variant, entry(quote!(remove)))]
        } else {
            let constants = constants(block);
            [
                define("add", "", quote!(#entries::add::<#aggregate>(fcinfo, #constants, false))),
                define("enter", "", quote!(#entries::add::<#aggregate>(fcinfo, #constants, true))),
                define("remove", "", quote!(#entries::remove::<#aggregate>(fcinfo))),
            ]
        }
    }

    fn final_function(&mut self, signature: &Signature, types: &[SqlType]) -> String {
        let (entries, aggregate) = (self.entries.clone(), &self.block.aggregate);
        let (role, result) = match &signature.body {
            Some(path) => {
                let name = &path.segments.last().expect("a path has a segment").ident;
                (name.to_string(), quote!(#path(state)))
            }
            None => ("finish".into(), quote!(crate::declare::Aggregate::finish(_aggregate, state))),
        };
        let (role, empty) = match &signature.empty {
            Some(empty) => (format!("{role}_or_{empty}"), quote!(Some(#empty))),
            None => (role, quote!(None)),
        };
        let entry = quote! {
            #entries::finish::<#aggregate>(fcinfo, #empty, |_aggregate, state| {
                crate::pg::IntoResult::into_result(#result)
            })
        };
        let symbol = self.export(&role, entry);
        // A polymorphic result takes its type from the aggregate's arguments, passed as NULLs.
        let extra = if signature.result.is_polymorphic() { types } else { &[] };
        let result = &signature.result.0;
        self.function(&format!("{role}_{result}"), &self.after_state(extra), result, "", &symbol)
    }

    fn parallel_options(&mut self) -> Vec<String> {
        let (entries, aggregate) = (self.entries.clone(), &self.block.aggregate);
        let (state, constants) = (self.state.clone(), constants(self.block));
        let constants = (!self.block.exported).then_some(constants);
        let symbol =
            self.export("merge", quote!(#entries::merge::<#aggregate>(fcinfo, #constants)));
        let merge = self.function("merge", &format!("{state}, {state}"), &state, "", &symbol);
        let mut options = vec![format!("COMBINEFUNC = {merge}")];
        if !self.block.exported {
            let serialize = self.strict("serialize", "internal", "bytea");
            let deserialize = self.strict("deserialize", "bytea, internal", "internal");
            options.push(format!("SERIALFUNC = {serialize}"));
            options.push(format!("DESERIALFUNC = {deserialize}"));
        }
        options.push("PARALLEL = SAFE".into());
        options
    }

    fn state_type(&mut self) {
        let state = self.state.clone();
        self.output.statement(format!("CREATE TYPE {state};"));
        let input = self.strict("input", "cstring", &state);
        let output = self.strict("output", &state, "cstring");
        // Plain storage never shortens the header, so a state's words stay aligned.
        self.output.statement(format!(
            "CREATE TYPE {state} (\n    INPUT = {input},\n    OUTPUT = {output},\n    \
             INTERNALLENGTH = VARIABLE, ALIGNMENT = double, STORAGE = plain\n);\n\
             COMMENT ON TYPE {state} IS 'transition state; its format may change in any release';"
        ));
    }

    /// Defines a strict function over the generic entry point of the same name.
    fn strict(&mut self, role: &str, arguments: &str, result: &str) -> String {
        let (entries, aggregate) = (self.entries.clone(), &self.block.aggregate);
        let entry = quote::format_ident!("{role}");
        let symbol = self.export(role, quote!(#entries::#entry::<#aggregate>(fcinfo)));
        self.function(role, arguments, result, " STRICT", &symbol)
    }

    fn export(&mut self, role: &str, entry: TokenStream) -> String {
        self.output.export(&format!("{}_{role}", self.prefix), entry)
    }

    /// Creates a support function, and returns its name.
    fn function(
        &mut self,
        role: &str,
        arguments: &str,
        result: &str,
        strictness: &str,
        symbol: &str,
    ) -> String {
        let name = format!("aggx_internal.{}_{role}", self.prefix);
        let volatility = if self.block.stable { "STABLE" } else { "IMMUTABLE" };
        self.output.statement(format!(
            "CREATE FUNCTION {name}({arguments}) RETURNS {result}\n    \
             LANGUAGE c {volatility}{strictness} PARALLEL SAFE AS 'MODULE_PATHNAME', '{symbol}';"
        ));
        name
    }

    fn after_state(&self, types: &[SqlType]) -> String {
        types.iter().fold(self.state.clone(), |list, of| format!("{list}, {}", of.0))
    }
}

fn constants(block: &Block) -> TokenStream {
    let constants =
        block.constants().into_iter().map(|(position, name)| quote!((#position, #name)));
    quote!(&[#(#constants),*])
}
