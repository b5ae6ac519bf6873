//! Counting the flips of the last move on 8x8, by looking up each of its four lines.

const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// By place on the line and the mover's discs on it: the discs that a move there flips, if every
/// other square of the line is the opponent's.
static COUNTS: [[u8; 256]; 8] = {
    let mut counts = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (place, line) = (entry / 256, (entry % 256) as u32);
        let (above, below) = (line >> (place + 1), line << 24 << (7 - place) << 1);
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { below.leading_zeros() };
        counts[place][line as usize] = (up + down) as u8;
        entry += 1;
    }
    counts
};

/// The two diagonals through each square, without the square itself.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut index = 0;
    while index < 64 {
        let rays = &super::rays::NARROW[index].0;
        diagonals[index] = [rays[2] | rays[6], rays[3] | rays[7]];
        index += 1;
    }
    diagonals
};

#[inline(always)]
fn count(own: u64, index: u32) -> i32 {
    let (column, row) = (index as usize % 8, index as usize / 8 % 8);
    let [falling, rising] = DIAGONALS[index as usize % 64];
    let across = &COUNTS[column];
    let count = across[usize::from((own >> (8 * row)) as u8)]
        + across[((own & falling).wrapping_mul(COLUMN_A) >> 56) as usize]
        + across[((own & rising).wrapping_mul(COLUMN_A) >> 56) as usize]
        + COUNTS[row]
            [((own >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize];
    count.into()
}

/// The discs that the mover, and the opponent, would flip on `index`, the only empty square.
#[inline(always)]
pub(crate) fn last_flips(own: u64, index: u32) -> [i32; 2] {
    [count(own, index), count(!own, index)]
}
