import type { Texts } from '../answer.ts'

/** Advice, worries and small talk. */
export const advice = {
  advice: {
    cushion: {
      asked: `How big should my emergency fund be? | how much of a buffer should i keep | is that enough of a cushion
        | how much should i have for a rainy day | what size safety net do i need
        | how many months of expenses should i have saved | how much should i keep back for emergencies
        | what should my reserve be | how much should it be for a freelancer | how big should mine be
        | do i really need six months | how much emergency savings do i need`,
      reply: 'A common rule of thumb is three to six months of spending, and more if your income is uneven.',
      figures: ['cushion'],
      buttons: ['Set a savings goal'],
    },
    observations: {
      asked: `Any advice? | any tips | what should i change | anything i should do differently
        | anything stand out to you | give me some money tips | what else should i be doing
        | one thing i should fix`,
      followUps: `whats one thing i should do | roast me`,
      reply: 'From your own figures:',
      figures: ['observations'],
      buttons: ['Where is my money going?', 'What’s safe to spend?'],
    },
    opinion: {
      asked: `What would you do? | what do you think | what do you recommend | what would you suggest i do
        | should i? | do you think i should | what would you do in my position | what should i do
        | which would you pick | is that sensible | good idea? | would you | thoughts? | is that wise
        | should i do it`,
      reply: 'That is your decision, and I can only show you where you stand.',
      figures: ['spare', 'inAndOut'],
      buttons: ['See what is safe to spend'],
    },
    gift: {
      asked: `What’s a sensible amount for a gift? | how much should i give as a wedding present
        | how much should i donate | whats a normal thank you bonus`,
      reply: 'There is no right figure for a gift or a tip: choose one that you won’t miss next month.',
      figures: ['spare'],
    },
    priorities: {
      asked: `What should I save for first? | should i save for the trip or build an emergency fund first
        | which goal should come first | what should i prioritise | should i forget about lisbon for now
        | should i do lisbon first | should i dip into my savings or cut back
        | how should i divide it between my goals | is it silly to save for two things at the same time`,
      reply:
        'The usual order is a small cushion first, then costly debt, then what you are saving up for. You can also split what you put by between them, so that the goal still moves.',
      figures: ['cushion', 'goal'],
      buttons: ['Save regularly'],
    },
    taxShare: {
      asked: `How much should I set aside for taxes? | what percent should i hold back for tax
        | how much of each invoice should go to the tax pot | am i saving enough for tax | is 25% enough for taxes
        | how much should i keep back for vat | taxes caught me out last year
        | i dont want another surprise tax bill`,
      reply:
        'I give no tax advice: your rate depends on where you live and what you earn. Once you know it, I can keep that share back. Say “put 25% of everything I get paid aside for tax”, with your own figure.',
      figures: ['tenth'],
    },
    invest: {
      asked: `Should I invest? | should i put money in index funds | ive got a bit spare, should i invest it
        | is it a good time to start investing | what should i invest in | stocks or savings
        | should i open a roth ira or pension | how much should i put toward retirement | is it smart to buy etfs
        | should i put some of this in crypto | should i be investing instead of saving | whats a good investment
        | how do i grow my money | my mate says i should put it all in dogecoin | what about an index fund
        | should i buy shares with it | is bitcoin a good investment for me`,
      reply:
        'I can’t recommend investments. The usual order is to clear costly debt, keep a few months of spending in cash, and invest only what you won’t need for years. I can’t buy shares or funds, only lend USDC in a market, which is not insured.',
      figures: ['cushion'],
      buttons: ['See where money could earn'],
    },
    earnOrNot: {
      asked: `Should I put my money in a market? | is it worth earning on it | which market would you pick
        | should i go for the higher rate | should i let it earn interest | is the yield worth the risk`,
      reply:
        'A market pays interest, but it is not insured and can lose money. If you use one, put in only what you won’t need soon and could bear to lose, and start small, with the lowest risk.',
      figures: ['spare'],
      buttons: ['See where money could earn'],
    },
    windfall: {
      asked: `What should I do with extra money? | what should i do with it
        | just got a bonus, what should i do with it | whats the smart thing to do with a lump sum
        | i came into some money, any ideas | how should i split my tax refund | what do i do with the extra
        | save it or spend it | got my first paycheck, how should i divide it | what should i do with the money
        | what should i do with 2000 | i have 800 i dont need, what should i do with it
        | my scholarship came in, how should i use it | got an inheritance, what now | whats the best use of this
        | how would you divide it up | what would you do with it | whats the smartest thing to do with it
        | how should i use the money`,
      reply:
        'A common order for extra money is tax first, if any is due on it, then what you owe, then a cushion, then your goals, with a tenth or so to enjoy. Setting it aside straight away keeps it from being spent.',
      figures: ['cushion', 'goal'],
      buttons: ['Set money aside'],
    },
    rates: {
      asked: `Should I raise my rates? | should i put my prices up | am i charging enough | how much should i charge
        | am i undercharging | what should my day rate be | should i ask for a raise | how do i price a project
        | is it time to charge more | is 40 an hour too low | how do i tell a client my rate is going up
        | what should i quote | should i increase my fees this year | should i lower my prices | am i too cheap
        | am i too expensive | should i charge them more | i charge 90 an hour, is that too low
        | how do i raise it without losing clients | is my rate too low | i think i might be undercharging
        | trying to work out if i charge enough`,
      reply:
        'I don’t know what others in your field charge. Signs that you can raise your rates: you are fully booked, nobody haggles, or they haven’t changed in a year. Try 10% more on new clients first.',
      figures: ['raise'],
    },
    offer: {
      asked: `Is their offer decent? | should i take this job | is that a fair price for the work
        | should i accept the gig | is it worth taking a low paying project | should i give them a discount
        | should i counter | is that a good offer | is that a good rate | should i take it
        | are they lowballing me | is 500 enough for a logo | should i say yes to them`,
      reply:
        'I don’t know the going rate, so I can’t judge an offer. Divide it by the days that it will really take, revisions included, and compare that with your usual rate. A low one is worth taking only if it displaces nothing better.',
      figures: ['inAndOut'],
    },
    lot: {
      asked: `Is that a lot? | is that too much | is that normal for one person | is that bad
        | is 300 a month on food a lot | does that seem high | is that reasonable for a student
        | how do i compare to other people | whats the average person spend | is that expensive
        | is that a lot for one person | is that a lot for an agent | is that good | is that normal
        | is that too much for my income | is that high | is 35 a day on food too much | thats a lot isnt it
        | is that excessive | is that ok | is that decent for my age | is that a healthy amount
        | is that more than most people | is that cheap | am i overdoing it`,
      reply: 'I have no figures on other people, so I can only set it beside your own.',
      figures: ['weight'],
      buttons: ['Sum up my month'],
    },
    lend: {
      asked: `Should I lend them money? | should i lend him the money | sam wants to borrow 40, should i
        | my friend is asking for a loan, what do you think | is it a bad idea to lend to family
        | raj asked to borrow 500, good idea? | should i spot her the cash | should i lend it
        | my brother wants to borrow 200, should i say yes | can i trust him to pay it back | would you lend it
        | dana wants a loan, thoughts? | priya asked if she can borrow 300 | he wants to borrow money again
        | should i help her out with cash | is lending to a friend a mistake`,
      reply:
        'Lend only what you could do without if it never came back, and agree on a date. If you do, say “lent Sam 40”, with your own name and figure, and I keep track of it.',
      figures: ['spare'],
    },
    borrow: {
      asked: `Should I take out a loan? | should i put it on my credit card | is a payday loan a bad idea
        | should i borrow from my parents | should i use klarna | should i get a credit card
        | what about asking my parents | should i finance it | should i use my overdraft
        | should i get a student loan`,
      reply:
        'Borrowing costs least when it is small, short and free of interest, and payday loans and card balances cost most. First see whether a bill can wait, or someone who owes you can pay. I don’t lend.',
      figures: ['spare'],
      buttons: ['Who owes what'],
    },
    debt: {
      asked: `Should I pay off my credit card or save? | which debt should i pay first | how do i get out of debt
        | pay down loans or build savings | should i overpay my student loan | snowball or avalanche
        | im drowning in debt | i have 1100 on a credit card at 22%, what should i do
        | should i pay that off before saving | should i save first or pay off my card
        | should i clear my overdraft first`,
      reply:
        'The usual advice is to keep a small cushion, pay every minimum, and put the rest on the debt with the highest interest. A card’s interest is nearly always more than savings earn.',
      figures: ['inAndOut'],
    },
    saveShare: {
      asked: `How much should I be saving? | what percent of my income should i save | whats the 50 30 20 rule
        | am i saving enough | how much should i put away each month | whats a good savings rate
        | how much of that should i save | should i be saving more | what should i be aiming to save
        | how much should i be putting away | whats a healthy amount to save monthly`,
      reply:
        'A common rule of thumb is 50/30/20: half of your income for needs, 30% for wants and 20% for saving. Any steady amount beats none.',
      figures: ['fifth'],
      buttons: ['Save regularly'],
    },
    saveFor: {
      asked: `How do I save up for something? | whats the best way to save for it | how can i reach my goal sooner
        | how do i afford a big purchase | how should i save for a holiday | how do i close the gap
        | my resolution is to start saving | this year i want to actually save some money
        | i want to get into the habit of saving`,
      reply:
        'Make it a goal with a date, as in “I’m saving 900 for a camera by June”, and I work out what that takes each week. Then have that sum set aside by itself, so that it is gone before you can spend it.',
      figures: ['inAndOut'],
      buttons: ['Set a savings goal', 'Save regularly'],
    },
    cutting: {
      asked: `Where can I cut back? | how do i spend less | any tips for saving as a student | what should i cut
        | how can i save more money | help me save faster | how do i lower my expenses | ways to save on food
        | what could i cut | what would you cut first | any tips to save money | give me some ways to spend less
        | where am i wasting money | which subscriptions should i drop | how could i get it lower
        | how do i bring that down | should i cancel netflix | should i drop a subscription
        | how do i reduce that | any ideas to trim my spending | any tips for spending less on food
        | how do i eat cheaper | how can i save on groceries or transport`,
      reply:
        'Start with your largest cost and with what repeats, such as subscriptions, since small treats seldom add up to as much. A budget for one category is easier to keep than one for everything.',
      figures: ['largest'],
      buttons: ['Budget for a category'],
    },
    keeping: {
      asked: `Is a subscription worth keeping? | is it worth keeping | should i cancel spotify
        | should i get rid of the gym membership | do i need all these subscriptions
        | should i keep paying for it`,
      reply:
        'Keep it if you used it in the last month and would sign up again today. Otherwise cancel it with the company, since you can always come back, and tell me so that I stop counting it.',
      buttons: ['See what is due'],
    },
    budgeting: {
      asked: `What should my budget be? | help me make a budget | whats a sensible weekly budget for me
        | ive never budgeted, where do i begin | suggest a budget | is my budget realistic
        | how much should i spend a week | how should i budget | what would be a sensible budget
        | whats a good food budget | can you build me a budget | is that realistic
        | i have no idea how to budget, where do i begin | can you help me budget | first job and ive never budgeted`,
      followUps: `how much should i spend on food | how much should i spend on going out | what should i budget for transport`,
      reply:
        'Start from what you really spend, and set the budget about a tenth below that. Take out rent and bills first, and keep the rest as a weekly figure, which is easier to feel than a monthly one.',
      figures: ['weekly'],
      buttons: ['Set a budget', 'Budget for a category'],
    },
    uneven: {
      asked: `How do I budget with irregular income? | my income is all over the place
        | how much should i pay myself | how do i handle feast or famine | how do i plan for slow months
        | i want to start paying myself a salary | how much can i pay myself each month
        | i should stop dipping in and take a wage`,
      reply:
        'With uneven income, budget on a lean month. Pay yourself the same sum each month, and keep what good months bring for the thin ones. I can set a share of each income aside for that.',
      figures: ['cushion'],
      buttons: ['Save regularly'],
    },
    impulse: {
      asked: `How do I stop impulse buying? | i cant stop spending | how do i stop blowing my pay in the first week
        | how do i stick to a budget | im terrible with money | i have no self control | how do i break the habit
        | how do i stop doing that | i always end up broke by the end of the month | i keep overspending, help
        | im so bad with money | how do i stop ordering takeaway
        | i want to stop wasting money on snacks | i dont trust myself with money tonight
        | this year i want to waste less`,
      reply:
        'Put something in the way: wait a day before you buy, and set savings aside as soon as you are paid. A low limit makes me ask you first, and a category’s budget warns you as it fills.',
      figures: ['largest'],
      buttons: ['Set a limit', 'Budget for a category'],
    },
    limits: {
      asked: `What limit should I set? | whats a sensible limit for an agent | how much should i let the bot spend
        | what rules would you recommend | is my limit too high | how do i make my setup safer
        | what settings do you suggest | whats a good daily budget for a bot | what would you set the limit to
        | is its budget about right | any other security settings worth turning on`,
      reply:
        'Set the limit just above your everyday payments, so that only unusual ones wait for you, and a daily budget of what you could bear to lose. Start an agent low, such as 1 at a time and 5 a day, and raise that when it gets in the way.',
      buttons: ['See my rules'],
    },
    keepHere: {
      asked: `How much should I keep in the vault? | should i keep all my savings here
        | is it wise to put my whole paycheck in | how much should i deposit
        | should i move my emergency fund here | should i put everything in | how much should i put into earning
        | is it dumb to leave it sitting here | is it safe to keep this much here`,
      reply:
        'Keep in the vault what you mean to pay in the coming weeks, and no more than you could afford to lose: it is not insured, and the contract has not been audited. Long-term savings are safer in an insured bank account.',
      figures: ['inAndOut'],
    },
    lateClient: {
      asked: `What do I do about a late payer? | my client is ghosting me, what do i do | client wont pay, any advice
        | how do i chase a late invoice politely | how do i ask my friend to pay me back without being awkward
        | should i chase them | what do i say to someone who hasnt paid
        | how long should i wait before following up | they still havent paid, what should i do
        | can you write me a polite nudge | what should i say to chase it | is it worth chasing
        | hes ignoring my messages about the money | how do i ask for it back without it being weird
        | how do i bring up that he owes me | how do i word a reminder`,
      reply:
        'Send a short, friendly reminder with the amount and a date, then a firmer one a week later, and pause new work until it is paid. I can’t contact them, but I can give you a message with a payment link.',
      buttons: ['Who owes what', 'Ask someone for money'],
    },
    terms: {
      asked: `Should I ask for a deposit up front? | should i charge a late fee | what payment terms should i use
        | what does net 30 mean | should i bill half in advance | how do i get clients to pay on time
        | should i be charging late fees | should i start asking for deposits | is net 60 normal
        | hourly or fixed price | whats a fair late fee | how big a deposit should i ask for
        | how long should i give them to pay | should i bill hourly or per project | should i offer a retainer`,
      reply:
        'Many freelancers ask for 30 to 50% up front, and the rest within 14 or 30 days. A late fee holds only if it was agreed beforehand. I add none by myself, but can invoice a deposit and the rest separately.',
      buttons: ['Make an invoice'],
    },
    oneClient: {
      asked: `Am I too dependent on one client? | is it risky having only one customer
        | should i diversify my clients | should i drop this client | am i relying on acme too much
        | should i stop working with them | should i fire this client`,
      followUps: `am i too reliant on them | do i lean on them too much | is it bad that it all comes from them`,
      reply:
        'Once one client brings more than about half of your income, losing them hurts. A larger cushion and a second client are the usual cures.',
      figures: ['payers'],
    },
    quiet: {
      asked: `My work has dried up | work has gone really quiet and im worried | my biggest client just dropped me
        | i lost my job | i got laid off today | no work lined up next month | they cut my hours
        | business is slow and im nervous | my contract is ending and i have nothing after
        | no work lined up and im freaking out a bit | works dried up | i just got fired
        | things are really slow this month | lost a big client today | im worried i wont find another gig
        | the project got cancelled and i was counting on it | two clients pulled out and i dont know what to do
        | ive been made redundant | nobody is hiring and im getting nervous | rough month for work
        | i have no clients right now | im scared the work wont come back
        | got laid off | i was let go last week | just been made redundant | they laid me off on friday`,
      reply:
        'I’m sorry, that is a worry. It helps to know how long you have, to collect what you are owed, and to get in touch with past clients or employers early.',
      figures: ['lasts'],
      buttons: ['Who owes what', 'See what is due'],
    },
    stress: {
      asked: `I am worried about money | im so stressed about money | money makes me anxious
        | i cant sleep worrying about bills | i feel overwhelmed by my finances | im scared to look at my balance
        | should i be worried | im broke | am i going to be ok | im freaking out a bit about cash
        | im worried about money | money is really tight right now | im panicking about my finances
        | i feel like ill never get ahead | everything is so expensive | im skint | honestly im struggling`,
      reply:
        'I’m sorry that it weighs on you. It often helps to look at the real figures, and then take one thing at a time.',
      figures: ['lasts'],
      buttons: ['See what is safe to spend', 'See what is due'],
    },
    cantPay: {
      asked: `What if I can’t make rent? | i cant pay my bills this month | which bill should i pay first
        | im not going to have enough, what do i do | how do i make it to payday | im behind on everything
        | i dont think i can cover rent, what do i do | im short this month, what are my options
        | any way to make it to friday | what do i do if i run out`,
      reply:
        'Put rent, food and power first. Tell whoever you can’t pay before the date, since most will agree to a delay or to parts, and ask for what you are owed. Avoid payday loans.',
      figures: ['spare'],
      buttons: ['See what is due', 'Who owes what'],
    },
    leap: {
      asked: `Should I quit my job and go freelance? | is it crazy to go full time on my side project
        | should i take a few months off | should i go back to school | should i go part time`,
      reply:
        'That is your decision. Before a step that cuts your income, the usual advice is to have six months of spending saved, and some work already lined up.',
      figures: ['lasts'],
    },
    purchase: {
      asked: `Should I buy it? | is it worth it | would you buy it | buy now or wait | should i treat myself
        | talk me out of buying these shoes | do i really need a new laptop | is it a dumb purchase
        | should i do it | would you | is that a bad idea | should i wait | should i go for the cheaper one
        | is it irresponsible to go on the trip | or should i wait till i get paid | should i get it now
        | is it a waste of money | should i buy used instead`,
      followUps: `would you wait until the money comes in | talk me out of it | should i hold off until im paid`,
      reply:
        'That is your decision. If it fits in what is safe to spend, and you still want it in a few days, it does no harm. If not, make it a goal and save up.',
      figures: ['spare'],
      buttons: ['Set a savings goal'],
    },
    broken: {
      asked: `My laptop is about to die | my phone is on its last legs | my computer is dying
        | the car broke down again | my washing machine just gave up | i think my laptop needs replacing`,
      reply:
        'That is bad luck. Tell me what a repair or a new one would cost, and I can say whether you can afford it, or make it a savings goal.',
      figures: ['spare'],
      buttons: ['See if I can afford something', 'Set a savings goal'],
    },
    rent: {
      asked: `How much rent should I be paying? | what rent would be sensible for me
        | is my rent too high for my income | should i move somewhere cheaper
        | what share of income should go on housing`,
      reply:
        'A common rule of thumb is to keep rent under about a third of your income, or of a lean month’s if it varies.',
      figures: ['third'],
    },
    earnMore: {
      asked: `How can I make more money? | how do i find more clients | any side hustle ideas
        | how do i earn extra cash | how do i increase my income | should i get a part time job
        | should i pick up more shifts | should i take on more work`,
      reply:
        'I can’t find you work. The quickest money is usually what you are already owed, then past clients, then a higher rate for new ones.',
      figures: ['payers'],
      buttons: ['Who owes what'],
    },
  },
  remark: {
    relief: {
      asked: `Phew | oh thank god | thats a relief | better than i thought | not bad at all | ok good just checking
        | that makes me feel better | panic over | thats less scary than i thought | ok thats not so bad
        | nice, thats reassuring`,
      followUps: `phew | oh good | ok good | thank goodness`,
      reply: 'Good, I’m glad.',
    },
    sting: {
      asked: `Ouch that’s a lot | wow thats more than i thought | yikes | oof that hurts | thats depressing
        | i feel guilty about that | i really need to cut back | well thats depressing | ugh thats so much | damn
        | jeez thats bad | that adds up fast | wow ok thats embarrassing`,
      reply: 'It can sting to see it added up. I can show where it goes, or give one category a budget.',
      buttons: ['Sum up my month', 'Budget for a category'],
    },
    annoyed: {
      asked: `You’re useless | this is so frustrating | you dont understand anything | stupid bot | youre not helping
        | this app sucks | you got that wrong | this is so annoying | why is this so hard
        | you keep getting it wrong | ugh forget it, useless | are you dumb | ur not very useful are u
        | what good are you then | well thats no help`,
      followUps: `youre not very smart are you | thats not what i asked | thats not what i meant
        | you got that wrong`,
      reply:
        'I’m sorry. I understand short, plain sentences best, one thing at a time, such as “spent 12 on lunch”. Tell me again what you need.',
      buttons: ['What can you do?'],
    },
    sorry: {
      asked: `Sorry that was rude | sorry about that | my bad | apologies, i was grumpy | didnt mean to snap`,
      followUps: `lol jk | just kidding | only joking`,
      reply: 'That’s all right.',
    },
    busy: {
      asked: `Sorry, got distracted | sorry its late and im half asleep | sorry, on a call
        | sorry my kid is screaming | sorry, work is on fire | typing on the bus sorry | excuse the typos`,
      followUps: `brb | be right back | one sec, doorbell | sorry 3am and the site is down | in a meeting, hang on
        | sorry wrong window | oops wrong chat | that wasnt meant for you`,
      reply: 'No problem. Take your time.',
    },
    settled: {
      asked: `Never mind, it turned up | nvm she found it | all good, he got it | oh those were me
        | it was me after all | ok that was mine`,
      followUps: `those two were me | yeah i made those | i recognise all of them | sorted now | ok he found it
        | she has it now`,
      reply: 'Good, I’m glad that is cleared up.',
    },
    holdOff: {
      asked: `I’ll do it later | ill sort it out tomorrow | ill sign it when i get home
        | ill deal with that after work`,
      followUps: `dont send anything yet | dont pay anyone just yet | hold off for now | nothing goes out yet ok
        | dont do anything for now | dont send anything else for now | no more payments for the moment
        | ill have to get his address off him | let me ask her for her wallet first | i need to find out the address`,
      reply:
        'Okay. I make no new payment until you ask for one. Schedules and agents that you have signed go on as before.',
    },
    praise: {
      asked: `Good bot | i love this app | youre actually really helpful | this is pretty clever`,
      reply: 'That is kind of you.',
    },
  },
  greeting: {
    howAreYou: {
      asked: `How are you? | hows it going | how are you doing today | you good? | how was your day
        | hows ur day going | how r u | hows things | hope you had a good weekend | hope youre well`,
      reply: 'I’m well, thank you. What can I do for you?',
    },
    there: {
      asked: `You there? | are you still there | anyone there | is this thing on | are you awake | testing`,
      reply: 'I’m here. What can I do for you?',
    },
  },
  thanks: {
    bye: {
      asked: `Goodnight | ok bye | goodbye, thanks | night night | talk tomorrow | thats all for today
        | have a good weekend`,
      followUps: `see you in two weeks | thanks, see you later | thats all for today | talk tomorrow`,
      reply: 'Goodbye for now.',
    },
  },
  unknown: {
    whoAmI: {
      asked: `Are you a real person? | whats your name | am i talking to a bot | are you human | do you have feelings
        | are you an ai | how old are you | are you an actual ai or just scripts | is this a real human
        | who am i speaking to | are you a robot | are you alive`,
      reply:
        'I’m Bursar, a program and no person. I pay USDC from your vault within your rules, and keep track of your spending, bills and goals.',
    },
    fun: {
      asked: `Tell me a joke | im bored | say something funny | lets play a game | sing me a song | entertain me
        | do you ever get bored | whats the meaning of life | whats your favourite colour
        | can you write me a poem | tell me a story | whats your favourite movie`,
      reply: 'I’m no good at jokes, games or idle talk, I’m afraid. Money is all that I know.',
    },
    badDay: {
      asked: `Having a rough day | im exhausted | ugh what a week | today was awful | im feeling down
        | im sick in bed | my car broke down, great | we broke up | gutted tbh | im so tired
        | feeling rubbish today | my bike got stolen | i failed my exam | not a great week | rough week
        | having a terrible time | being a student sucks | life is hard | adulting is exhausting`,
      reply: 'I’m sorry to hear that. If money is part of it, I can show you where you stand.',
      buttons: ['See what is safe to spend'],
    },
    goodNews: {
      asked: `I passed my exam | i got promoted | its my birthday today | i just graduated | were getting married
        | great news today | i finally launched | im so proud of myself | im so happy | best day ever
        | i finished my thesis | just moved into my new place | im so excited | i just ran a marathon
        | i won the match`,
      reply: 'Congratulations! If it changes what comes in or goes out, tell me the figures and I’ll keep track.',
    },
    luck: {
      asked: `Wish me luck | fingers crossed | big interview tomorrow | here goes nothing`,
      reply: 'Good luck!',
    },
    waitABit: {
      asked: `Hmm | hold on a moment | give me a minute | ill think about it`,
      reply: 'Take your time.',
    },
  },
  help: {
    confused: {
      asked: `I’m confused | i dont get it | i dont understand | that makes no sense | im lost | huh`,
      reply:
        'Tell me which part is unclear, and I’ll explain it: for instance “what is a vault?” or “what is a draft?”.',
      buttons: ['What can you do?'],
    },
    cannot: {
      asked: `What can’t you do? | what are you not able to do | what are your limitations`,
      reply:
        'I pay only USDC on Base. I can’t reach a bank or a card, trade, bridge, message anyone, advise on tax or reverse a payment, and I can’t loosen a rule without your signature.',
      buttons: ['Help with paying'],
    },
  },
} satisfies Texts
