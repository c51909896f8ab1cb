//! Checkpoints of Soma. The checksum is also mended, so that changed contents reach the search.

#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use cubewright_control::Control;
use cubewright_pack::{Checkpoint, Puzzle, Search};

static SOMA: LazyLock<Puzzle> = LazyLock::new(|| Puzzle::built_in("soma").unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Checkpoint::from_bytes(bytes);
    let body = bytes
        .splitn(2, |&byte| byte == b'\n')
        .last()
        .unwrap_or_default()
        .trim_ascii();
    let header = format!(
        "cubewright checkpoint 1 {:032x}\n",
        twox_hash::XxHash3_128::oneshot(body)
    );
    let Ok(checkpoint) = Checkpoint::from_bytes(&[header.as_bytes(), body].concat()) else {
        return;
    };
    assert_eq!(
        Checkpoint::from_bytes(checkpoint.to_string().as_bytes()).unwrap(),
        checkpoint
    );
    let _ = Checkpoint::merge(std::slice::from_ref(&checkpoint));
    if let Ok(Some(state)) = checkpoint.state_of(&SOMA) {
        let search = Search::new(&SOMA).with_state(state.clone());
        let _ = search.count(&Control::new().with_time_limit(Duration::from_millis(20)));
    }
});
