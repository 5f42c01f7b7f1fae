//! Hensel's letters: a name for each arrangement of live neighbours, up to rotation and reflection.
//!
//! An arrangement is a byte with a bit for each neighbour, in reading order from the north-west.

use std::sync::LazyLock;

/// In the order in which rules write them. A set of letters is a mask over this.
pub(super) const LETTERS: &str = "aceijknqrtwyz";

/// One arrangement for each letter of the counts 1 to 4: the rows above, beside and below.
const EXAMPLES: [&[(char, &str)]; 4] = [
    &[('c', "..o .. ..."), ('e', ".o. .. ...")],
    &[
        ('a', ".oo .. ..."),
        ('c', "..o .. ..o"),
        ('e', ".o. .o ..."),
        ('i', ".o. .. .o."),
        ('k', ".o. .. ..o"),
        ('n', "..o .. o.."),
    ],
    &[
        ('a', ".oo .o ..."),
        ('c', "..o .. o.o"),
        ('e', ".o. .o .o."),
        ('i', "..o .o ..o"),
        ('j', ".o. .o ..o"),
        ('k', ".o. .o o.."),
        ('n', ".oo .. ..o"),
        ('q', ".oo .. o.."),
        ('r', ".oo .. .o."),
        ('y', ".o. .. o.o"),
    ],
    &[
        ('a', ".oo .o ..o"),
        ('c', "o.o .. o.o"),
        ('e', ".o. oo .o."),
        ('i', ".oo .. .oo"),
        ('j', ".o. .o oo."),
        ('k', ".o. .o o.o"),
        ('n', "..o .o o.o"),
        ('q', ".oo .o o.."),
        ('r', ".oo .o .o."),
        ('t', ".o. .. ooo"),
        ('w', "..o .o oo."),
        ('y', ".oo .. o.o"),
        ('z', ".oo .. oo."),
    ],
];

/// For each neighbour, where a quarter turn and where a mirror takes it.
const TURNED: [u8; 8] = [2, 4, 7, 1, 6, 0, 3, 5];
const MIRRORED: [u8; 8] = [2, 1, 0, 4, 3, 7, 6, 5];

static LETTER_OF: LazyLock<[u16; 256]> = LazyLock::new(|| {
    let moved = |arrangement: u8, to: [u8; 8]| {
        (0..8).fold(0, |result, bit| {
            result | (arrangement >> bit & 1) << to[bit]
        })
    };
    let mut table = [1; 256];
    for &(letter, picture) in EXAMPLES.into_iter().flatten() {
        let mut arrangement = picture
            .bytes()
            .rev()
            .filter(|&cell| cell != b' ')
            .fold(0, |bits, cell| bits << 1 | u8::from(cell == b'o'));
        for symmetry in [TURNED, TURNED, TURNED, MIRRORED].repeat(2) {
            arrangement = moved(arrangement, symmetry);
            // Above four neighbours, the letter is that of the dead ones.
            let alike = if arrangement.count_ones() < 4 {
                !arrangement
            } else {
                arrangement
            };
            for arrangement in [arrangement, alike] {
                table[usize::from(arrangement)] = bit_of(letter).unwrap_or(0);
            }
        }
    }
    table
});

pub(super) fn bit_of(letter: char) -> Option<u16> {
    LETTERS.find(letter).map(|index| 1 << index)
}

/// The letter of `arrangement`, as a mask.
pub(super) fn letter_of(arrangement: u8) -> u16 {
    LETTER_OF[usize::from(arrangement)]
}

/// All the letters that `count` has. The counts 0 and 8 have a single one, which has no name.
pub(super) const fn letters_of(count: usize) -> u16 {
    const ALL: [u16; 5] = [1, 0b110, 0b110_1111, 0b1001_1111_1111, 0b1_1111_1111_1111];
    ALL[if count > 4 { 8 - count } else { count }]
}

pub(super) fn spelt(letters: u16) -> String {
    LETTERS
        .chars()
        .zip(0..)
        .filter(|(_, index)| letters >> index & 1 == 1)
        .map(|(letter, _)| letter)
        .collect()
}
