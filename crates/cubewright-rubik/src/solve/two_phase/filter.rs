//! A Bloom filter that answers from one word: it may say yes wrongly, but never no.

use crate::arch::prefetch;

/// With this many members in a word, about one answer in 200 is a false yes.
pub(super) const MEMBERS_PER_WORD: usize = 4;
/// 2^64 divided by the golden ratio: an odd number that spreads neighbouring keys widely.
pub(super) const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
const BITS_PER_MEMBER: u32 = 5;

/// Scattered sets of bits. Rotating one of these is quicker than setting bits one by one.
static PATTERNS: [u64; 256] = {
    let mut patterns = [0u64; 256];
    let mut index = 0;
    let mut random = 1u64;
    while index < patterns.len() {
        random = random.wrapping_mul(SPREAD).wrapping_add(1);
        patterns[index] |= 1 << (random >> 58);
        index += (patterns[index].count_ones() == BITS_PER_MEMBER) as usize;
    }
    patterns
};

#[inline(always)]
fn word_of(hash: u64, words: usize) -> usize {
    (((hash >> 32) * words as u64) >> 32) as usize
}

#[inline(always)]
fn bits_of(hash: u64) -> u64 {
    PATTERNS[(hash >> 24) as usize % PATTERNS.len()].rotate_left((hash >> 18) as u32)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Filter<'a>(pub(super) &'a [u64]);

impl Filter<'_> {
    #[inline(always)]
    pub(super) fn prefetch(self, hash: u64) {
        prefetch(self.0, word_of(hash, self.0.len()));
    }

    #[inline(always)]
    pub(super) fn may_hold(self, hash: u64) -> bool {
        bits_of(hash) & !self.0[word_of(hash, self.0.len())] == 0
    }
}

/// Adds members. Each is held back for a while, so that many cache misses overlap.
pub(super) struct FilterWriter<'a> {
    words: &'a mut [u64],
    pending: [(usize, u64); 32],
    count: usize,
}

impl<'a> FilterWriter<'a> {
    pub(super) fn new(words: &'a mut [u64]) -> Self {
        Self {
            words,
            pending: [(0, 0); _],
            count: 0,
        }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u64) {
        let word = word_of(hash, self.words.len());
        prefetch(self.words, word);
        let oldest = &mut self.pending[self.count % 32];
        self.words[oldest.0] |= oldest.1;
        *oldest = (word, bits_of(hash));
        self.count += 1;
    }
}

impl Drop for FilterWriter<'_> {
    fn drop(&mut self) {
        for (word, bits) in self.pending {
            self.words[word] |= bits;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_every_member_and_few_others() {
        let mut words = vec![0; 10_000];
        let hash = |key: u64| ((key * key) ^ key << 40).wrapping_mul(SPREAD);
        let members = (words.len() * MEMBERS_PER_WORD) as u64;
        let mut writer = FilterWriter::new(&mut words);
        for key in 0..members {
            writer.insert(hash(key));
        }
        drop(writer);
        assert!((0..members).all(|key| Filter(&words).may_hold(hash(key))));
        assert!(
            (members..members + 100_000)
                .filter(|&key| Filter(&words).may_hold(hash(key)))
                .count()
                < 1000
        );
    }
}
