//! A frame that is accepted is within its limits, and spaces around it change nothing.

#![no_main]

use kernel::query::frame::{Frame, MAX_ROWS, Span};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let frame = Frame::parse(text);
    assert_eq!(frame, Frame::parse(&format!("  {text}\n")));
    match frame {
        Ok(Frame::Rows { count, slide, .. }) => {
            assert!([count, slide].iter().all(|rows| (1..=MAX_ROWS).contains(rows)));
        }
        Ok(Frame::Range { width, slide }) => {
            for span in slide.into_iter().chain([width]) {
                assert!(!matches!(span, Span::Number(number) if number <= 0.into()));
            }
        }
        Ok(Frame::Unbounded) => {}
        Err(reason) => assert!(reason.starts_with("expected ")),
    }
});
