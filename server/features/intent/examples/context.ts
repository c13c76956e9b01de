/** Messages that mean something only after another. `conversations/` has many more, each in its place. */
export const context = {
  amend: ['make it 40 instead', 'sorry, on friday', 'only the ones from last week'],
  again: ['the same for bob', 'once more please'],
  explain: ['what does that include?', 'how do you get that figure'],
  standing: ['has that taken effect?', 'is it in place now'],
  convert: ['what is that over a year?', 'how much would that be each month'],
}
