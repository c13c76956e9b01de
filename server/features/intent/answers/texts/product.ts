import type { Texts } from '../answer.ts'

/** Bursar as a product, what it cannot do, and alerts. */
export const product = {
  aboutBursar: {
    aboutBursar: {
      asked: `What kind of app is this? | who is bursar meant for`,
      reply:
        'Bursar is a browser extension that pays USDC on Base for you, from a vault that you own and within your rules. It also keeps your ledger, bills, debts and goals. If that doesn’t answer you, ask in other words.',
      buttons: ['What can you do?'],
    },
    newcomer: {
      asked: `How do I get started? | ive never used crypto before | i just installed this, now what
        | explain it like im five | i dont understand any of this crypto stuff | total beginner here
        | what should i set up first | can i use it just for budgeting without crypto | hi, never used crypto before
        | im not very technical | walk me through setting up | what do i do first | im brand new to all this
        | can you give me a quick tour | my son set this up for me and i have no clue | no idea what im doing here
        | i know nothing about crypto, help | just signed up, whats the first step | can you walk me through it
        | a friend told me to try this | i was told this could replace my spreadsheet | its my first time using this
        | just signed up, now what`,
      reply:
        'You don’t need to know crypto. USDC is a digital dollar, and I pay it for you from a vault that you own. To start, put a little in, set a limit, and add someone to pay. Without any USDC, I can still track your spending, bills and goals.',
      buttons: ['Add money', 'Set a limit', 'Add a contact'],
    },
    why: {
      asked: `Why not just use MetaMask? | how is this different from venmo | why would i use this instead of my bank
        | whats the point of bursar | how is this better than paypal | why not give my agent its own wallet
        | how do you compare to ynab | is this like venmo | is this a bank account
        | what makes this different from a normal wallet | why should i use you | is it like splitwise or mint
        | is this a sort of bank | so is it basically a budgeting app | is it like revolut or wise
        | what do i get out of this over cash app`,
      reply:
        'A wallet asks you to sign every payment, and knows nothing of your budget. I pay small ones at once within your rules, hold the rest for you, and let agents spend without your key. Unlike a bank or Venmo, nobody else holds the money, and nobody insures or reverses it.',
    },
    phone: {
      asked: `Is there an iPhone app? | do you have a mobile app | can i use this on my phone | is it on android
        | can i approve from my phone | does it work on an ipad | can i sign when im away from my computer
        | is there an app for this | can i do this from my phone | is there an ios version
        | im on my phone, can i sign there`,
      reply:
        'There is no phone app: Bursar is an extension for a computer’s browser, and you approve payments there, with your wallet. Alerts can reach your phone through Discord or Slack.',
      buttons: ['Set up alerts'],
    },
    browsers: {
      asked: `Does it work in Firefox? | which browsers are supported | is there a safari version
        | does it run on brave or edge | is there a website or desktop app | can i open it full screen
        | can i use it on edge | is it chrome only | does it work on linux or mac | will it run in arc or opera`,
      reply:
        'Bursar runs in Chrome and other Chromium browsers, and in Firefox. There is no Safari version, website or desktop app. The arrows at the top of the panel open it in a full tab.',
    },
    devices: {
      asked: `Can I use it on two computers? | does it sync across devices | can i log in from my work laptop
        | will my stuff be there on another machine`,
      followUps: `will my contacts sync over`,
      reply:
        'You can use Bursar on several computers. Install the extension, point it at the same server, and sign in with the same wallet. Your vault, rules and ledger are the same everywhere, and only the chat’s transcript stays in each browser.',
    },
    source: {
      asked: `Is it open source? | can i self host | can i run my own server | where is the source code
        | who runs this | who made bursar | what licence is it under | what company is behind this
        | is the code on github | who built you | can i run it on my own machine | is there a docker image
        | is there a hosted version | who are the people behind this`,
      reply:
        'Bursar is open source, under the MIT licence, and has no hosted service. You or someone that you trust runs the server, with Node and SQLite or PostgreSQL. Settings shows which server this is.',
      buttons: ['Open settings'],
    },
    api: {
      asked: `Is there an API? | is there a python sdk | where are the api docs | can i call this from a script
        | do you have a rest api or a cli | is there a typescript client library
        | can i integrate it in my own app | do you have an sdk | is there an openapi spec
        | can i get my data as json through an api | is there developer documentation | can i use curl
        | is there a go or rust client | do you have a node library | can i hit it over http from my backend
        | is there an npm or pip package | is there a cli | is there a command line tool`,
      reply:
        'There is a REST API, which /openapi.json on your server describes, an MCP endpoint at /mcp, and a JavaScript wrapper for x402. The “bursar” command runs and looks after the server. There is no SDK for Python or other languages: send plain HTTP with an agent’s token.',
      buttons: ['Connect an agent'],
    },
    rateLimit: {
      asked: `What’s the rate limit on the API? | how many requests per minute can it take | is there throttling
        | how many payments can an agent have pending`,
      reply:
        'By default the API takes 1,200 requests a minute from you, and as many from each agent, and answers 429 past that. An agent can have 20 payments held and 200 waiting to be sent.',
    },
    practice: {
      asked: `Is there a sandbox? | can i try it with fake money | is there a testnet or demo mode
        | can i do a dry run | am i on mainnet or is this play money | where do i get test usdc
        | is there a test mode | can i test it without spending real money | is this real money or a testnet
        | does it run on base sepolia | is there a way to practise first
        | can i play around without risking anything | can i simulate a payment | is there a staging environment`,
      reply:
        'To try it with no real money, run “npm start” in Bursar’s folder: that starts a practice chain with a faucet of test USDC. Settings shows which network you are on now. To test a rule, ask “should I pay Alice 60?”, which pays nothing.',
    },
    identity: {
      asked: `Do I need to verify my identity? | is there kyc | do i need an id or ssn | is there an age limit
        | is it available in my country | can i use it in the uk | does this affect my credit score
        | is this legal | do i have to give my real name | do you need my passport
        | can i use this if im under 18 | does it work outside the us | do i need a bank account to use this`,
      followUps: `is there an age limit or id check for who i pay`,
      reply:
        'Bursar asks for no ID, email, age or credit check, and doesn’t affect your credit score. You sign in with a wallet, from any country. An exchange where you buy or sell USDC will have checks of its own, and your local law still applies.',
    },
    support: {
      asked: `How do I talk to a human? | is there customer support | whats your phone number
        | who do i contact if something goes wrong | how do i report a bug | i want to make a complaint
        | where do i send feedback | i want to speak to a real person | is there a help desk
        | is there an email for support | i found a bug | i have a feature request`,
      followUps: `can i speak to someone`,
      reply:
        'There is no support desk or person behind this chat. For a fault, ask whoever runs your Bursar server. Anyone who contacts you as “Bursar support” is a scammer. Tell me what went wrong, and I’ll try.',
    },
    myName: {
      asked: `Can I change your name? | can i call you something else | can you be less formal
        | can you keep your answers shorter | can you use emojis`,
      reply: 'My name and my way of talking are fixed. You can tell me your own name, and I’ll remember it.',
    },
    looks: {
      asked: `Is there a dark mode? | can i change the theme | switch to light mode | can i make the text bigger
        | change the colours`,
      reply: 'Bursar is light or dark as your system is, and has no theme or text size of its own.',
    },
    language: {
      asked: `Do you speak other languages? | can you speak spanish | do you support other languages
        | can i talk to you in french | hablas español | change the language to german`,
      reply: 'I understand and speak only English.',
    },
    voice: {
      asked: `Can I talk instead of typing? | is there voice input | can i dictate | can you read replies aloud
        | does it work with siri or alexa`,
      reply:
        'The microphone button puts what you say into the message box, if your browser has speech recognition. You still send it yourself, and I don’t speak aloud.',
    },
    backup: {
      asked: `How do backups work? | is my data backed up | can i take my data with me | can i move to another server
        | will i lose my history if i reinstall`,
      followUps: `what about backups`,
      reply:
        'The Memory screen exports your rules, contacts, goals and ledger as one file, which you can import here or on another server. Your money needs no backup beyond your wallet’s seed phrase.',
      buttons: ['Open memory'],
    },
    books: {
      asked: `Does it work with QuickBooks? | is there a xero integration | can it sync to google sheets or notion
        | can i get this into excel | does it connect to turbotax or koinly | what do i give my accountant
        | can i export to quickbooks | does it integrate with freshbooks or wave | is there a zapier integration
        | can it feed my spreadsheet | do i get a year end report | is there an annual summary for my accountant`,
      reply:
        'I connect to no accounting software, but you can save payments as CSV from Activity, and a statement as CSV, in Koinly’s form or printed. Import that, or send it to your accountant.',
      buttons: ['Get a statement'],
    },
    statementFile: {
      asked: `How do I download a statement? | can i get a statement as a pdf | can i print a statement
        | can a statement be emailed`,
      followUps: `is there a pdf of that | can i download it | how do i save these | i need to attach it to an email
        | can i have it as a file | how do i send that to my accountant | is there a printable version
        | how do i download it | how do i get the file | can i have those as a spreadsheet`,
      on: ['statement'],
      reply:
        'Open Money, then Statement, and choose the days. You can print it there, which your browser can save as a PDF, or save it as CSV. I can’t send it to anyone.',
      buttons: ['Get a statement'],
    },
    statementHolds: {
      asked: `What does a statement show? | which columns does the csv have | does the export have categories
        | can a statement show only income`,
      followUps: `does it show who i paid | are the names on it | does it have the notes
        | does it include what i typed in by hand | is that only the onchain stuff | can you leave out my spending
        | only the money coming in please | can i hide some lines | does it have a category column
        | will they see everything`,
      on: ['statement'],
      reply:
        'A statement lists every movement of your vault, and apart from those what you typed in, each with its date, amount, name, memo and category. It can’t be filtered, but you can delete rows from its CSV, or ask me what came in. Activity’s CSV has only payments, and no categories.',
      buttons: ['Get a statement', 'See what came in'],
    },
    invoices: {
      asked: `Can I put my logo on invoices? | can invoices have line items | can i get the invoice as a pdf
        | what does the invoice look like | can i customise the invoice template | do invoices have numbers
        | can it be a pdf | can i add my business name and address to the invoice | can i add vat to an invoice
        | can i print the invoice`,
      reply:
        'An invoice shows who it is from and to, its number, dates, purpose and amount, and a QR code to pay. Print it, or save it as a PDF, from Debts under Money. It has no logo, line items, tax or late fee, and you send it yourself.',
      buttons: ['Make an invoice'],
    },
    remembers: {
      asked: `Will you remember this next time? | do you remember our conversations | do you learn from me
        | how does your memory work | is this saved if i close the chat | can you remember things between chats
        | will you forget this tomorrow | how long do you keep things`,
      reply:
        'I keep your rules, contacts, goals, ledger and notes until you remove them, and Memory shows them all. I follow a conversation for 30 minutes, and after that “it” and “her” need naming again.',
      buttons: ['See what you remember'],
    },
  },
  unsupported: {
    approver: {
      asked: `Can someone else approve payments? | can my wife approve payments instead
        | can someone else approve for me | require two signatures for big payments
        | my business partner should co-sign | do you support multisig approval | add another approver
        | can my cofounder sign off too | can my assistant approve while im away | two person approval`,
      reply: 'There is no second approver: only the vault’s owner signs. For two signatures, make a Safe the owner.',
    },
    sharing: {
      asked: `Can I share my account? | can i share this account with my roommate | can my accountant get access
        | can we have a joint account | add my husband as a user | can i give someone read only access
        | can my team log in | set up an account for my kid | can my partner see this too
        | can my bookkeeper log in | can we do a shared pot for the house | can my parents monitor it
        | can i give my accountant a login | can i invite someone | can two people use one vault`,
      followUps: `is there a way for me to keep an eye without being able to spend`,
      reply:
        'A vault has one owner, with no joint, family or read-only access. Others can run their own Bursar, and I can split bills with them. For an accountant, save a statement.',
      buttons: ['Get a statement'],
    },
    accounts: {
      asked: `Can I have a second vault? | can i have separate business and personal accounts | open another account
        | can i make sub accounts | i want one vault per client`,
      reply:
        'Each wallet has one vault, with no sub-accounts. A second wallet gets a vault of its own. Within this one, goals keep money apart, and categories such as “business” keep spending apart.',
      buttons: ['Set a savings goal'],
    },
    deductions: {
      asked: `What can I deduct from tax? | is my laptop tax deductible | can i deduct my rent if i work from home
        | can i write off software subscriptions | what can i claim as an expense
        | does lunch with a client count as a business expense | can i expense my home office
        | is mileage deductible | can i write off my desk chair | is that deductible
        | can i claim that against tax | which of these can i deduct | is my phone bill a write off
        | can i deduct part of my internet | does that count as a business expense | can i claim my train tickets
        | can i put that through the business | is travel an allowable expense`,
      reply:
        'I can’t tell you what is deductible: that depends on your country and your work, so ask an accountant or your tax office. I can keep the record. Put such costs under a category like “business”, and ask me for its total.',
      buttons: ['Change a category'],
    },
    taxes: {
      asked: `How much tax do I owe? | file my tax return | do i pay tax on usdc | is this income taxable
        | when are quarterly taxes due | do i need to register for vat | do you handle sales tax
        | what tax bracket am i in | estimate my self employment tax | do i have to declare that
        | is the interest taxable | do you do vat | whats my tax bill going to be
        | do i owe tax on a scholarship or a gift | can you do my taxes | do you do the self assessment for me
        | how much of that is tax | what will i owe the taxman | can you calculate my national insurance
        | do i need to pay estimated taxes`,
      followUps: `is there vat on it | do i add sales tax | should i charge vat | can you fill out the w9 for them
        | work out my capital gains`,
      reply:
        'I can’t work out, file or advise on taxes. I can list what came in and went out, or set a share of each income aside for them.',
      buttons: ['Get a statement', 'Save regularly'],
    },
    reporting: {
      asked: `Do you report to the IRS? | will i get a 1099 | does hmrc see this | do you send tax forms
        | can you make a w9 | does the government know about these payments`,
      reply:
        'I report nothing to any tax office, and issue no tax forms such as a 1099. Declaring your income is up to you, and a statement gives you the figures.',
      buttons: ['Get a statement'],
    },
    legal: {
      asked: `Can you give legal advice? | should i form an llc | should i register as a sole trader or a company
        | can you write a contract for me | can i sue them | should i take him to small claims
        | can my landlord legally do that | do i need business insurance | do i need a contract
        | what are my rights if they dont pay | should i incorporate | do i need a lawyer`,
      reply:
        'I can’t give legal advice, write contracts, or tell you how to set up a business. An accountant or a lawyer where you live can. I can give them a statement of what came in and went out.',
      buttons: ['Get a statement'],
    },
    trading: {
      asked: `Can you buy or swap crypto? | buy some bitcoin for me | swap usdc to eth | can i buy stocks here
        | stake my ether | trade for me | set up a weekly bitcoin purchase | place a bet for me
        | can you buy me 100 of eth | can you swap 50 into eth | put some of this in bitcoin
        | can the agent trade crypto | buy me some index funds | sell my tokens | what about stocks or gold
        | send 0.1 eth to bob`,
      reply:
        'I don’t buy, sell, swap or stake anything. I hold and pay USDC only, so use an exchange for that. Idle USDC can earn interest in a lending market.',
      buttons: ['See where money could earn'],
    },
    prices: {
      asked: `Can you tell me about crypto prices? | is bitcoin going to go up | whats the price of eth today
        | which coin should i buy | how is the stock market doing | is now a good time to buy crypto
        | will solana moon | do you think bitcoin is going up this year | whats btc at | is crypto going to crash
        | should i sell my eth`,
      reply:
        'I have no prices or news, and can’t predict a coin or a share. I hold only USDC, which is meant to stay at one dollar.',
    },
    currencies: {
      asked: `Can I use another currency? | can i show amounts in euros | whats that in pounds
        | change my currency to gbp | whats the exchange rate today | can i invoice in euros | can i pay in pesos
        | can i log expenses in another currency | can i pay someone in euros | can you track things in pounds
        | how many rupees is that | i get paid in cad, can you convert it | send it in naira or yen
        | whats my total in sterling | send 100 in canadian dollars`,
      followUps: `then turn it into pounds for me
        | can you handle euros | do you do pounds`,
      reply:
        'I count and pay only in USDC, which is US dollars, and know no exchange rates. Convert the amount yourself, and give me the figure in dollars.',
    },
    chains: {
      asked: `Can I pay on another network? | can i pay on polygon | bridge my usdc to arbitrum
        | do you support solana | send it on ethereum instead | are other chains supported
        | he only has a tron address`,
      followUps: `and can i pay people on other chains | what about moving some to arbitrum`,
      reply:
        'I pay only on Base, and I don’t bridge. Move USDC between networks on an exchange or a bridge, from your own wallet.',
    },
    banks: {
      asked: `Can I link my bank account? | link my bank account | can i connect my chase account
        | import my bank transactions | does it work with venmo or zelle | pay my credit card bill
        | send a wire to this iban | whats my routing number | do you use plaid | set up a direct debit
        | can i just connect my chase account | can you pay my visa card | connect to my revolut
        | sync with monzo so i dont have to type it | can you send it on to my bank account | do an ach transfer
        | can i deposit a cheque | hook up my checking account | link my barclays`,
      followUps: `do an ach for me`,
      reply:
        'I don’t connect to banks, cards or apps such as Venmo, so I can’t read them or pay to them. I pay USDC from your vault, and can record what you spend elsewhere. To reach a bank, withdraw and sell the USDC on an exchange.',
      buttons: ['Record an expense', 'Withdraw'],
    },
    card: {
      asked: `Can I get a debit card? | is there a bursar card | can i use apple pay with this | add it to google pay
        | give me a virtual card | can i tap to pay | does this come with a card | can i get a physical card
        | is there a visa card for this`,
      reply:
        'Bursar has no card, and doesn’t work with Apple Pay or Google Pay. I pay only to addresses that take USDC on Base. Tell me what you spend by card, and I record it.',
      buttons: ['Record an expense'],
    },
    credit: {
      asked: `Can I borrow money here? | can i borrow 200 from you | can you lend me money till friday
        | do you offer loans | can i go overdrawn | can i get a cash advance | whats my credit score
        | can i buy now and pay later | can you give me some money | do you do overdrafts
        | can i borrow against my balance | can you front me 100 | can i get an advance on my invoice
        | does this build credit | get me a mortgage | raise my credit limit | can i finance it through you
        | do you do financing | is there a credit line`,
      reply:
        'I don’t lend, and there is no overdraft, advance or credit score here. You can spend only what is in your vault. If you borrow from someone, I can keep track of it.',
      buttons: ['See what is safe to spend'],
    },
    rewards: {
      asked: `Do I get cashback? | are there rewards or points | is there a referral bonus
        | is there a bursar token or airdrop | any sign up bonus | do you have a referral program
        | is there a student discount | do i get anything for inviting friends`,
      reply:
        'Bursar has no cashback, points or referral bonus. The only return is interest, if you put USDC into a market.',
      buttons: ['See where money could earn'],
    },
    keys: {
      asked: `Can I change the vault’s owner? | store my seed phrase for me | change the owner of my vault
        | can i switch to a different wallet | connect with walletconnect | transfer the vault to my new wallet`,
      reply:
        'I never hold your keys, use WalletConnect, or change a vault’s owner. To move to another wallet, withdraw, sign in with the new one and create its vault. Memory can export your records for it.',
    },
    messages: {
      asked: `Can you message someone for me? | email her the receipt | text raj that i paid
        | can you message my landlord | let them know its sent | call the bank for me
        | whatsapp him for his address | can you email it to her | send him a text about it
        | can you tell dana its on the way | can you email my accountant the statement`,
      followUps: `whatsapp them to my husband too | please telephone their office for me`,
      reply: 'I can’t email, text or call anyone. Each payment’s card has its details, which you can pass on.',
    },
    chasing: {
      asked: `Do you chase late invoices automatically? | can you send payment reminders to clients
        | nudge them if they dont pay | follow up with the client for me | add a late fee automatically
        | keep reminding him until he pays | can you chase them for me | can you nudge the client
        | will you remind him to pay | send acme a reminder about the invoice | can you bug sam about the money
        | can you nag them if its late | can you charge her interest | can you add interest to what he owes
        | could you email them a reminder | can you send them a reminder | can you remind him that he owes me
        | will you follow up with them`,
      followUps: `send the bailiffs round
        | can i add a late fee | what if they miss the date, can i charge extra`,
      reply:
        'I can’t chase or remind anyone for you, and I add no late fees. I keep track of what is owed and overdue, and can give you a message with a payment link to send yourself.',
      buttons: ['Who owes what', 'Ask someone for money'],
    },
    reminders: {
      asked: `Can you set a reminder? | remind me to call mum tomorrow | set a reminder for friday
        | remind me to send the invoice next week | set an alarm for 7 | remind me every evening to log my spending
        | put it in my calendar | remind me to cancel the trial | add it to my to do list
        | remind me to follow up on tuesday | remind me in an hour | can you remind me about this next month
        | remind me to check my balance on friday | ping me tomorrow about this
        | remind me about my dentist appointment | set a reminder to do my taxes in april
        | remind me on the 9th to email my client the new prices | remind me on the 20th to invoice them
        | remind me its his birthday on the 3rd | remind me on march 4 to bill the rest`,
      followUps: `remind me monday to turn it on | remind me on the 30th to tighten it all back up
        | remind me at the start of that month | nudge me after to bring it down
        | remind me on jan 20 to take it out`,
      reply:
        'I can’t set a reminder for that. I remind you only of bills and of debts that you owe, 3 days before they are due. I can keep it as a note, though a note won’t alert you.',
      buttons: ['Remember a note', 'Track a bill'],
    },
    hours: {
      asked: `Can I set quiet hours? | quiet hours 22:00-06:00 | set quiet hours
        | i dont want anything going out after 9 at night | no spending between midnight and 6am
        | only let the agent pay during work hours | block payments on weekends | turn off the quiet hours
        | stop me buying things late at night | nothing should be paid before 8 in the morning
        | can you block payments between midnight and 7 | can you stop me paying after midnight
        | no payments from 11pm to 7am | i want quiet hours on weeknights | only allow payments 9 to 5
        | get rid of the quiet hours | hold everything overnight | dont let claude spend at night
        | no spending on sundays | can i have a different limit on weekends
        | is there a way to freeze automatically at night | can it lock itself every evening
        | a lower limit at night | can i schedule a freeze`,
      followUps: `dont let me send anything after midnight | no payments after 11pm | between 1 and 7 am i mean
        | can you block payments on saturdays | nothing goes out on weekends | no spending on sundays`,
      reply:
        'I have no quiet hours: I can’t hold payments by the time of day or the day of the week. I can keep a daily budget, ask before every payment, or freeze until you unfreeze.',
      buttons: ['Set a budget'],
    },
    memoRule: {
      asked: `Can you require a memo? | require a note on every payment | make memos mandatory
        | force a reason on each payment`,
      reply:
        'I have no rule that requires a memo. You can give one with any payment, as in “pay Alice 60 for lunch”, or add it afterwards.',
    },
    cancelling: {
      asked: `Can you cancel a subscription for me? | can you cancel my phone plan for me
        | cancel my gym membership for me | can you unsubscribe me from netflix
        | get me out of my internet contract | can you downgrade my plan with them
        | end my free trial before it charges | will that cancel it with the company
        | does that cancel it with them or do i have to | can you cancel spotify for me
        | please cancel my phone contract | can you call the gym and cancel
        | can you get rid of that subscription for me with the provider | could you pause my hulu account
        | can u cancel my audible | cancel amazon prime for me | unsubscribe me from disney plus
        | can you end my subscription to the paper | can you stop adobe charging my card`,
      reply:
        'I can’t cancel or change a plan with a company: do that in your account with them. Afterwards tell me, as in “I cancelled Netflix”, and I stop counting the bill.',
      buttons: ['Drop a cancelled bill'],
    },
    haggling: {
      asked: `Can you find me a better deal? | can you negotiate my internet bill down | find me a cheaper phone plan
        | find me a discount code | compare insurance prices for me | look for cheap flights
        | get me a better deal | can you switch me to a cheaper supplier | can you lower my phone bill
        | where can i get it cheaper | can you ask my landlord for lower rent`,
      reply:
        'I can’t negotiate with anyone, compare prices or look for deals. I can list your bills and show where your money goes, so that you know which to take up.',
      buttons: ['See what is due', 'Sum up my month'],
    },
    buying: {
      asked: `Can you buy something for me? | order me a pizza | book me a flight | buy this on amazon for me
        | get me an uber | buy a gift card | top up my phone | renew my domain for me
        | can you order me some food | can you book a hotel | can you buy the tickets for me`,
      reply:
        'I can’t order, book or buy things. I only send USDC to an address. If the seller takes that, give me its address or payment link. Otherwise buy it yourself, and I can record it.',
      buttons: ['Record an expense'],
    },
    receipts: {
      asked: `Can you scan my receipts? | can i upload a photo of a receipt | attach a pdf to that expense
        | read my email for invoices | can i send you a screenshot`,
      reply:
        'I can’t read photos, receipts, PDFs or your email, or keep attachments. Type it instead, as in “spent 23 on groceries yesterday”.',
      buttons: ['Record an expense'],
    },
    roundUps: {
      asked: `Can you round up my purchases? | save my spare change
        | sweep whatever is left at the end of the month into savings | do you have round ups like acorns
        | can you save the change automatically | move leftovers to savings by itself`,
      reply:
        'I can’t round purchases up, or sweep what is left over. I can set aside a sum each week or a share of each income, as in “save 20 a week for a trip”.',
      buttons: ['Save regularly'],
    },
    conditions: {
      asked: `Can you hold it in escrow? | do you do escrow or milestones
        | is it possible to pay automatically when the work is delivered | can payments be triggered by an event
        | can money be forwarded automatically when it arrives | can you release it only once she delivers
        | can you hold the money until the job is done`,
      reply:
        'I can’t hold money in escrow, or pay when something happens. I pay now, or on dates that you sign. I can record that you owe it, and you tell me when to settle up.',
      buttons: ['Record what I owe', 'Schedule a payment'],
    },
    topUps: {
      asked: `Can the vault top itself up? | top up automatically when im low | can the vault refill itself
        | auto deposit from my wallet every month | is there auto reload`,
      reply:
        'I can’t top up the vault by myself, since only your wallet can move money into it. I do warn you 7 days ahead if what is due would run it short.',
      buttons: ['Add money'],
    },
    locking: {
      asked: `Can you lock my savings away? | lock my savings so i cant touch them until june
        | make it impossible for me to override | give me a cooling off period before big purchases
        | can you time lock the money | dont let me withdraw no matter what i say
        | make me wait a day before i can spend it | can you hide my savings from me | refuse even if i beg`,
      reply:
        'I can’t lock money away from you or make you wait: your signature always overrides. The nearest is a goal or a reserve, or a low limit, so that spending it takes your wallet.',
      buttons: ['Keep a reserve', 'Set a limit'],
    },
    merchants: {
      asked: `Can you block a kind of spending? | block gambling sites | can you block a whole category
        | stop my card working at takeaways | block all online shopping | can you block deliveroo
        | can you ban uber eats | stop me spending on amazon | can you block doordash for me`,
      reply:
        'I can’t block a kind of spending, or stop your card. I can block an address, or give a category a budget that warns you from 80% on.',
      buttons: ['Budget for a category', 'Block a payee'],
    },
    charts: {
      asked: `Can you draw a chart? | make me a pie chart | can i see a graph of my spending | plot my income
        | do you have charts`,
      reply:
        'I can’t draw in this chat. Home has charts of what I paid, and here I can list spending by category or by month.',
      buttons: ['Open home', 'Sum up my month'],
    },
    hoursWorked: {
      asked: `Can you track my hours? | start a timer for this project
        | can i charge customers a subscription | do you do timesheets`,
      reply:
        'I don’t track hours or send invoices on a timer. Tell me the amount each time, as in “invoice Acme 600 for March”, and I track it until it is paid.',
      buttons: ['Make an invoice'],
    },
    repeatInvoices: {
      asked: `Can an invoice repeat? | can invoices recur automatically
        | can you invoice them automatically each month | set up a recurring invoice | make the invoice repeat monthly
        | can you send the same invoice every month`,
      followUps: `can you invoice that every month | can you do that automatically each month`,
      on: ['invoice', 'lead'],
      reply:
        'An invoice can’t repeat by itself. Tell me each time, as in “invoice Acme 600 for March”, and I track it until it is paid.',
      buttons: ['Make an invoice'],
    },
    refunds: {
      asked: `Can you get me a refund? | get me a refund | reverse that payment | can you get my money back from him
        | start a chargeback | claw it back`,
      reply:
        'A payment on the chain can’t be reversed. Only the payee can send it back, so ask them. I can give you a payment link for that.',
      buttons: ['Ask someone for money'],
    },
  },
  alerts: {
    lowBalance: {
      asked: `Can you alert me when my balance is low? | ping me when my balance drops under 100
        | warn me if i go below 300 | low balance alert | tell me when im running low
        | let me know if i get down to my last 250 | alert me if the vault falls beneath 500
        | shout when theres 50 left | tell me if i drop below 500 | warn me when im under 200
        | also if i get down to my last 100 | can you alert me when my balance is low
        | heads up if the balance goes under 1000 | notify me before i run out
        | tell me whenever the vault runs low | warn me when it drops below 450
        | a notification if i dip under 300 | lmk if my balance gets low | flag it when i have less than 100 left`,
      followUps: `give me a heads up at 1100 | warn me if theres not enough for an upcoming one
        | bug me til im back above it`,
      reply:
        'I can’t alert you at a balance that you choose. The nearest is a reserve: say “keep 200 in reserve”, with your own figure, and a payment that would go below it is held, and you are told. I also warn you 7 days before bills or schedules would run you short.',
      buttons: ['Keep a reserve'],
    },
    large: {
      asked: `Can you alert me about large payments? | notify me about any payment over 100
        | alert me on big payments | tell me if i spend more than 50 in a day
        | let me know when more than 200 goes out | only ping me for large ones | flag anything above 75
        | also any time more than 100 goes out | alert me whenever a payment is above 200
        | warn me if i spend over 300 in a week | text me for anything bigger than 50`,
      reply:
        'I can’t alert you only above an amount. The nearest is a limit or a budget: a payment over it is held, and you are told at once. A Discord or Slack webhook can also get every payment.',
      buttons: ['Set a limit', 'Set a budget'],
    },
    incoming: {
      asked: `Can you tell me when money comes in? | tell me when they pay | notify me when money comes in
        | let me know when acme pays the invoice | ping me when it lands | text me when raj pays me back
        | alert me on incoming payments | will i be notified when i get paid | tell me once the deposit arrives
        | let me know when it arrives | tell me when she pays me | remind me if they havent paid by then
        | tell me when it lands | alert me when my paycheck hits | can you tell me as soon as the client pays
        | let me know if the invoice goes overdue | lmk when the money shows up
        | will you let me know when she sends it | buzz me when he pays | notify me on every deposit`,
      followUps: `also notify me whenever a client pays | will i get a ping per customer
        | is there a sound or something when i get paid | does it ping me or do i have to check
        | will you tell me when they pay | if she pays do you let me know | how will i know when its paid
        | do i get told once they have paid`,
      on: ['receiving'],
      reply:
        'I can’t alert you when money comes in. It shows in your balance and Activity within seconds, and a contact’s payment settles what they owe by itself. Ask me “has Acme paid?” at any time.',
      buttons: ['See what came in', 'Who owes what'],
    },
    overdue: {
      asked: `Can you remind me if they pay late? | tell me when an invoice goes overdue
        | remind me to chase the client if its not in`,
      followUps: `nudge me if they havent paid by then | let me know if he doesnt pay on time
        | ping me if its still unpaid on the 20th | will you tell me if its late | remind me to chase them
        | remind me to ask her for it | remind me to ask him next week`,
      on: ['invoice', 'lent'],
      reply:
        'I can’t send you a reminder about money that you are owed. I do keep its due date, and show it as overdue once that has passed: ask “who hasn’t paid me?” at any time.',
      buttons: ['Who owes what'],
    },
    owingReminder: {
      asked: `Can you remind me to pay someone back? | remind me to repay what i borrowed`,
      followUps: `remind me tonight | remind me at 7pm | remind me on the 12th | remind me tomorrow to pay her
        | remind me about it next week | dont let me forget to pay him | remind me on friday`,
      on: ['owing'],
      reply:
        'I can’t remind you at a time that you choose. If a debt of yours has a due date, I remind you 3 days before it, at 09:00. To give it one, say “it is due on Friday”, for instance.',
      buttons: ['Who owes what'],
    },
    nearBudget: {
      asked: `Can you warn me near my budget? | warn me when im close to my budget
        | tell me when ive used 80 percent of it | alert me if i overspend on food
        | heads up when im near the limit | let me know when half the budget is gone | ping me if it gets close
        | will you tell me when it gets close | warn me at 80% | warn me at 30
        | nudge me when ive nearly used it up`,
      followUps: `remind me when the budget is 80% used | please warn me when i have 100 left
        | and give me a poke at 45 | let me know when i hit 40 | warn me at 50 | tell me when im nearly there
        | will you nag me | will you warn me`,
      on: ['limit'],
      reply:
        'I send no alert as a budget fills. A category’s budget warns you from 80% on, on Home and when you pay or record something here. A payment over your overall budget is held, and you are told.',
      buttons: ['Budget for a category'],
    },
    categoryWarns: {
      asked: `Will a category’s budget warn me? | warn me when the food budget is nearly gone`,
      followUps: `tell me when i get near it | ping me when im close | warn me at 80% | let me know before i go over
        | will you tell me when its nearly used up | give me a heads up when its running low | shout if i overspend
        | ping me when im getting close | alert me when im near the limit | let me know when i hit 40
        | tell me when ive used 30 of it | warn me at 50 | tell me when i get to 80% of it
        | let me know when im at 90 percent of that | warn me when most of it is gone
        | tell me when i reach three quarters of it`,
      on: ['category'],
      reply:
        'A category’s budget does that by itself. From 80% on it warns you, on Home and whenever you pay or record something here. That share is fixed, and no notification is sent.',
      buttons: ['See what is left of my budget'],
    },
    agentAlerts: {
      asked: `Can you tell me when an agent pays? | notify me whenever the agent pays
        | tell me when claude spends anything | alert me if the bot spends over 20
        | ping me when claude is near its budget | i want to know each time it buys something
        | will you tell me when it buys something | let me know if claude spends more than 20 in a day
        | email me whenever my agent pays | can i get a slack ping for each purchase it makes
        | notify me if the agent gets blocked`,
      followUps: `let me know if it hits its limit | tell me if it runs out | ping me if it gets denied
        | alert me when it pays someone new | buzz me on its first spend`,
      on: ['agent'],
      reply:
        'A Discord or Slack webhook can tell you of your agents’ payments, in at most one message a minute, but not only those of one agent or above an amount. Whatever is over an agent’s limits is held, and your browser tells you at once.',
    },
    heldAlerts: {
      asked: `Will you tell me when a payment needs approval? | notify me when something is held
        | how will i know if something is waiting for me | ping me when i need to sign
        | do i get an alert for pending approvals`,
      followUps: `alert me on slack when something is held | i should like to be told of any attempt
        | and notify me about any attempt | nag me if anything sits over a day
        | can you notify me whenever something gets held`,
      on: ['unsigned'],
      reply:
        'Your browser already notifies you as soon as a payment waits for your approval, and the toolbar’s badge counts them. A Discord or Slack webhook can tell you too, while the browser is closed.',
    },
    paidAlerts: {
      asked: `Can you tell me of every payment? | notify me of every payment | tell me when the rent has gone out
        | let me know if a payment fails | send me a confirmation each time | alert me whenever money leaves
        | alert me whenever a payment fails | will you tell me when the scheduled one is paid
        | notify me each time money goes out | can i get a webhook when something is denied
        | alert me on failed payments`,
      followUps: `will i be told if it fails | tell me when bobs goes out each month
        | i should like notice of each payment | please tell me once it has been paid | flag it if it tries`,
      reply:
        'A Discord or Slack webhook can tell you of each payment that is made or fails, scheduled ones included. Your browser doesn’t announce those that are made.',
    },
    digest: {
      asked: `Can you send me a regular summary? | send me a weekly summary
        | can i get a spending summary every monday | email me a monthly report | give me a daily digest
        | i want a recap every sunday night | text me my balance each morning | check in with me once a week
        | can you give me this every weekday at 9 | send me this every friday
        | can i get this report automatically each month | weekly recap please, every monday morning
        | can you do an end of month summary automatically`,
      followUps: `daily total to me`,
      on: ['summary'],
      reply:
        'I can’t send a summary on a timer, daily, weekly or monthly. Ask “how did this week go?” whenever you like. When you open the chat, I also say what came in and went out since your last visit.',
      buttons: ['Sum up my month'],
    },
    channels: {
      asked: `Can I get alerts on Telegram? | can you email me instead | can alerts come by sms or text
        | send notifications to my phone | whatsapp me the alerts | do you do push notifications
        | where do notifications show up | can you text me | can i get that by email | send them to my telegram
        | can it buzz my phone | could somebody ring me instead | can you phone me when it happens`,
      reply:
        'I can’t send email, texts, Telegram or WhatsApp messages. Alerts come in this browser, and by a Discord or Slack webhook, whose app can bring them to your phone.',
    },
    webhooks: {
      asked: `Are there webhooks? | send alerts to slack | alert me on discord | can it post to my own endpoint
        | how do i hook up a discord channel | can i subscribe to events | can you send these to slack
        | do you support webhooks | can i get a callback when a payment confirms | post them in our discord`,
      followUps: `alert me on slack when something is held | post to discord when a payment fails`,
      reply:
        'Make a webhook in a Discord channel or a Slack app, and paste its address under Alerts. You can have five, each for paid, held or failed payments, or reminders. Other hosts work only if whoever runs the server allows them, and a program can follow /v1/events.',
    },
    muting: {
      asked: `Can I mute notifications? | dont notify me after 10pm | turn off notifications | mute alerts at night
        | stop pinging me | too many notifications | turn off the daily one | snooze the alerts
        | remove that alert | change the notification sound | youre pinging me too much | stop the alerts
        | cancel that reminder | no notifications on weekends | disable the low balance one`,
      followUps: `i am receiving far too many messages | please dont notify me about every little payment`,
      reply:
        'I have no quiet hours or mute for alerts. Turn off Bursar’s notifications in your browser’s or system’s settings, or use Do Not Disturb. A webhook can be changed or removed under Alerts.',
    },
    notice: {
      asked: `When do reminders come? | will i get a reminder before rent goes out
        | give me a weeks notice before it renews | remind me the day before | warn me ahead of each bill
        | do you remind me about bills | can i change when reminders come | heads up before a scheduled payment
        | remind me before it charges | just remind me 2 days before | can you remind me a week before its due
        | will you remind me when its due | notify me before the renewal`,
      followUps: `poke me day before | will i get a heads up before it fires | warn me the night before
        | do i get a warning before each one`,
      reply:
        'I remind you 3 days before a bill, or a debt that you owe, is due, at 09:00, and can’t choose another day. A scheduled payment has no reminder, since I pay it, but I warn you 7 days ahead if money would run short. Reminders come in your browser, and by any webhook that asks for them.',
    },
    watching: {
      asked: `What are you watching for me? | what alerts do i have on | which notifications will i get
        | what do you alert me about | list my reminders | what alerts are on | which things do you warn me about
        | am i getting any alerts | show my reminders | have i got any reminders set | list my reminders
        | which reminders are set`,
      reply:
        'I watch for payments that wait for you, bills and debts of yours that are due in 3 days, and money that would run short within 7. Your browser tells you of those, and there are no custom alerts or reminders. Your bills and debts, with their dates, are all that I remind you of.',
    },
    alerts: {
      asked: `How do alerts work? | set up notifications | turn on alerts | send me notifications
        | how do i get notified | manage my alerts`,
      reply:
        'Your browser tells you when a payment waits for you, a bill or a debt of yours is nearly due, or money will run short. A Discord or Slack webhook can be told of those too, and of each payment that is made or fails. There are no other alerts.',
    },
    otherAlerts: {
      asked: `Can you alert me about a rate or a goal? | tell me if the rate drops | alert me when the yield changes
        | notify me when eth hits 3000 | let me know when i reach my goal | ping me when my savings are halfway`,
      followUps: `shout if the gap gets big | can you nudge me if i fall behind again`,
      reply: 'I can’t alert you about a rate, a price or a goal’s progress. Ask me whenever you want to know.',
      buttons: ['See where money could earn', 'See how my goals are going'],
    },
  },
} satisfies Texts
