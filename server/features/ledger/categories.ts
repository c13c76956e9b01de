import * as SearchIndex from '../../memory/search-index.ts'

/**
 * The categories that are built in, each with the words that put a note in it. Any other word is a category of its
 * own, which holds the notes that mention it and the entries that the owner has put in it.
 */
const WORDS = {
  food: `food grocery supermarket aldi lidl tesco breakfast brunch lunch dinner supper meal snack sandwich pizza burger burrito sushi
    kebab taco noodle ramen salad fries bread bakery fruit takeaway takeout restaurant canteen cafeteria cafe coffee
    latte espresso cappuccino americano tea boba doordash ubereats deliveroo grubhub curry croissant smoothie mcdonalds kfc
    dominos nandos starbucks costco sainsburys asda kroger safeway mocha cortado macchiato matcha bagel`,
  transport: `transport transportation commute bus train tram metro subway taxi cab uber lyft fare petrol gasoline fuel
    parking toll`,
  housing: 'housing rent landlord mortgage dorm',
  utilities: 'utilities electricity heating water internet broadband wifi',
  subscriptions: 'subscriptions membership netflix spotify patreon hulu icloud audible',
  software: `software hosting domain server api saas licence license figma adobe github jetbrains copilot webflow canva
    dropbox vercel hetzner aws chatgpt openai plugin`,
  education: 'education book bookstore bookshop textbook tuition course stationery',
  entertainment: 'entertainment cinema movie concert theatre theater festival game party pub bar beer wine drink',
  health: 'health doctor dentist pharmacy medicine prescription therapy gym',
  clothes: 'clothes clothing shoe boot sneaker trainers shirt jeans jacket coat dress',
  travel: 'travel trip flight hotel hostel airbnb holiday vacation',
}

const DELIVERED =
  'takeout takeaway delivery doordash ubereats deliveroo grubhub pizza kebab burrito curry dominos kfc mcdonalds'

/** Parts of a category that people budget for, each with the words that put a note in it. */
const PARTS = new Map(
  Object.entries({
    'eating out': `${DELIVERED} restaurant cafe canteen cafeteria brunch lunch dinner sushi burger ramen taco nandos`,
    takeout: DELIVERED,
    takeaway: DELIVERED,
    'going out': 'pub bar club drink beer cocktail cinema concert party',
    coffee: 'coffee latte espresso cappuccino americano starbucks mocha cortado macchiato flat-white cold-brew',
    groceries: 'groceries supermarket aldi lidl tesco costco sainsburys asda kroger safeway',
  }).map(([name, words]) => [name, words.split(' ')]),
)

const ALIASES = new Map(
  Object.entries({
    eating: 'food',
    dining: 'food',
    transportation: 'transport',
    clothing: 'clothes',
    fun: 'entertainment',
  }),
)

const BUILT_IN = Object.entries(WORDS).map(([name, words]) => ({ name, words: words.split(/\s+/) }))

/** A word in the singular and the plural, as far as its spelling tells. */
function forms(word: string): string[] {
  const singular = word.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|(?<=..[^su])s$/, '')
  const plural = singular.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?<=s|x|ch|sh)$/, 'e')
  return [word, word.replace(/(?<=..i)es$/, 'e'), singular, `${plural}s`]
}

/** Returns a test of whether a note holds all of these words, whatever their case, accents or plural endings. */
export function mentioning(words: string): (note: string) => boolean {
  const wanted = SearchIndex.split(words).map(forms)
  return (note) => {
    const held = SearchIndex.split(note)
    return wanted.length > 0 && wanted.every((spellings) => spellings.some((word) => held.includes(word)))
  }
}

const categoryOfWord = new Map(
  BUILT_IN.flatMap(({ name, words }) => words.flatMap(forms).map((word) => [word, name] as const)),
)

/** Every word that puts a note in a built-in category. */
export const KNOWN_WORDS = [...categoryOfWord.keys()]

/** The built-in category that these words name, if they name one. */
export function named(words: string): string | undefined {
  const spellings = forms(SearchIndex.split(words).join(' '))
  const alias = ALIASES.get(spellings[0] ?? '')
  return alias ?? BUILT_IN.find(({ name }) => spellings.includes(name))?.name
}

export function isPart(name: string): boolean {
  return PARTS.has(name.toLowerCase())
}

/** Names of two words, neither of which tells the category by itself. */
const PAIRS = new Map(
  Object.entries({ 'flat white': 'food', 'cold brew': 'food', 'eating out': 'food', 'going out': 'entertainment' }),
)

/** The built-in category of a note, with the word that put it there. The first such word decides. */
export function of(note: string): { category: string; word: string } | undefined {
  const words = SearchIndex.split(note)
  for (const word of words.flatMap((word, at) => [word, `${word} ${words[at + 1]}`])) {
    const category = categoryOfWord.get(word) ?? PAIRS.get(word)
    if (category) return { category, word }
  }
  return undefined
}

/** The category of spending that fits no other, and that of an entry which only brings the balance up to date. */
export const OTHER = 'other'
export const ADJUSTMENT = 'adjustment'

export const NAMES = [...Object.keys(WORDS), OTHER]

/** A category's usual name: "Dining" is `food`. */
export function normalise(name: string): string {
  return named(name) ?? name.toLowerCase()
}

/** Whether two names are of one category, whatever their plural endings. */
export function isSame(one: string, other: string): boolean {
  return mentioning(normalise(one))(normalise(other)) && mentioning(normalise(other))(normalise(one))
}

/** What an entry's category follows from. `category` is the owner's own, and `name` is the payee's. */
export type Clues = { note: string; category?: string | null | undefined; name?: string | undefined }

/** The owner's own category, or else the one that the note's words point to, or else the payee's name. */
export function guess({ category, note, name = '' }: Clues): { category: string; word: string } | undefined {
  return category ? { category, word: note || name || category } : (of(note) ?? of(name))
}

/** The category that an entry shows. The built-in words are those of spending, so they say nothing of income. */
export function shown(type: 'income' | 'expense', clues: Clues): string {
  return type === 'income' ? (clues.category ?? 'income') : (guess(clues)?.category ?? OTHER)
}

/** Returns a function that gives the word by which an entry belongs to the category, or undefined if it does not. */
export function matcher(category: string): (clues: Clues) => string | undefined {
  const builtIn = named(category)
  const tests = [category, ...(PARTS.get(category.toLowerCase()) ?? [])].map(mentioning)
  const mentions = (text: string): boolean => tests.some((test) => test(text))
  return (clues) => {
    const found = guess(clues)
    // People call their trains and taxis travel too.
    if (builtIn === 'travel' && found?.category === 'transport' && !clues.category) return found.word
    // The owner's own category "groceries" is a part of food.
    if (builtIn) return found && of(found.category)?.category === builtIn ? found.word : undefined
    if (category === OTHER) return (found?.category ?? OTHER) === OTHER ? OTHER : undefined
    return mentions(clues.note) || mentions(clues.category ?? '') ? category : undefined
  }
}
