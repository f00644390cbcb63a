//! Filling a template changes its placeholders and nothing else.

#![no_main]

use kernel::query::template::Template;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut template = Template::new(text);
    assert_eq!(template.as_parameters().len(), text.len(), "offsets stay");
    let plain = template.fill("");
    assert_eq!(template.fill("\0").replace('\0', ""), plain.replace('\0', ""));

    let cut = text.bytes().last().map_or(0, usize::from).min(text.len());
    template.end_with(cut, "");
    assert!(plain.starts_with(&template.fill("")));

    template.keep_only(&[]);
    assert!(text.starts_with(&template.fill("column")));
});
