//! Files as editors and input methods save them.

use super::outline;
use crate::lang::syntax::{decode, parse_file};

const TEXT: &str = "game \"é（一）\" # 註\nstate 剩餘 = 17\nwhen (剩餘 - 1) * 2 <= 3 != 4 >= é: draw\n";

fn meaning(bytes: &[u8]) -> String {
    outline::file(&parse_file(&decode(bytes).unwrap()).unwrap())
}

#[test]
fn marks_and_line_ends_change_nothing() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{FEFF}{TEXT}").encode_utf16().flat_map(unit).collect::<Vec<_>>();
    let forms = [
        format!("\u{FEFF}{TEXT}").into_bytes(),
        TEXT.replace('\n', "\r\n").into_bytes(),
        TEXT.replace('\n', "\r").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in forms {
        assert_eq!(decode(&bytes).unwrap(), TEXT);
    }
}

#[test]
fn other_spellings_mean_the_same_outside_strings() {
    let typed = "game “é（一）” ＃ 註\u{2028}ｓｔａｔｅ\u{3000}剩餘\u{A0}＝\t１７ \
                 when （剩餘 − 1） × 2 ≤ 3 ≠ 4 ≥ e\u{301}： draw";
    assert_eq!(meaning(typed.as_bytes()), meaning(TEXT.as_bytes()));
    assert_eq!(meaning("game \"a “b” – c\"".as_bytes()), "(game \"a “b” – c\")");
}

#[test]
fn other_encodings_are_refused_with_the_line() {
    let cases: [(&[u8], &str, usize); 8] = [
        (b"state a = 1\r\n# \xCA\xA3\xD3\xE0\r\n", "GBK", 2),
        (b"\n\n# \xB3\xD1\xBE\x6C", "Big5", 3),
        (b"\rgame \"caf\xE9\"", "Latin-1", 2),
        (b"{\\rtf1\\ansi state a = 1}", "RTF", 1),
        (b"PK\x03\x04\x14\0", "Word", 1),
        (b"s\0t\0a\0", "UTF-16 without", 1),
        (b"\xFF\xFEa\0\n\0b", "damaged UTF-16", 2),
        (b"a\nb\0", "binary", 2),
    ];
    for (bytes, cause, line) in cases {
        let message = decode(bytes).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
        assert!(message.ends_with(&format!("(see line {line}); save as UTF-8 text")), "{message}");
    }
}
