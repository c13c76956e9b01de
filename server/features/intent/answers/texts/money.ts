import type { Texts } from '../answer.ts'

/** USDC, fees, paying and being paid, earning and the ledger. */
export const money = {
  aboutUsdc: {
    aboutUsdc: {
      asked: `What kind of money is this? | what currency do you use`,
      followUps: `she asks if its a scam coin, what is it | my teacher says crypto is all gambling, is this`,
      reply:
        'USDC is a digital dollar that Circle issues: one is meant to be worth one US dollar, though it could slip, and I can’t protect you from that. It is all that I hold and pay, and whoever pays you or is paid needs a wallet address on the same network. Your vault is the USDC that I can pay from. Your ledger also counts the money that you only tell me of.',
      buttons: ['Show my address'],
    },
    base: {
      asked: `What is Base? | whats base, i keep seeing it | what does on base mean | is base the same as coinbase
        | why base and not ethereum | explain the base network to me | is base a blockchain | what is a layer 2
        | which network is my money on | whats base | sorry what is base exactly | is base a coin i have to buy
        | never heard of base | what chain is this on | what do you mean by network | what even is base
        | base? what is that | tell me about base`,
      reply:
        'Base is the network that your money moves on: a blockchain built on Ethereum, where a payment takes seconds and costs very little. Your vault lives there, so anyone who pays you must send USDC on Base. I use no other network.',
      buttons: ['Show my address'],
    },
    usdc: {
      asked: `What is USDC? | is usdc real money | is it the same as a dollar | whats a stablecoin
        | who is behind usdc | is this like bitcoin | how is usdc different from normal dollars | is this crypto
        | why usdc | so is it real dollars or some crypto thing | is one usdc one dollar
        | what does usdc stand for | do they get actual dollars | what keeps it at a dollar | wait what is usdc
        | is usdc a cryptocurrency | is it play money or real | how many dollars is one usdc`,
      followUps: `how do i explain usdc to them | is the usdc here the same as on coinbase
        | is 1 usdc the same as 1 dollar | 1 usdc is 1 dollar`,
      reply:
        'USDC is a digital dollar that the company Circle issues: one is meant to be worth one US dollar. It doesn’t rise and fall as bitcoin does, and an exchange will change it back to ordinary money. It is all that I hold and pay.',
    },
    native: {
      asked: `Is it native USDC or bridged? | is this native or bridged usdc | do you take usdbc
        | is usdc.e the same coin | which usdc contract do you use | whats the token contract address
        | is it circles official usdc on base | is it the wrapped version`,
      followUps: `what about usdbc, is that the same coin | will wrapped usdc count`,
      reply:
        'It is the native USDC that Circle issues on Base, at 0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913. Bridged USDbC is another token, which I neither count nor pay. A test network or the practice chain has a test token in its place.',
    },
    peg: {
      asked: `Can USDC lose value? | does the price go up and down | what if usdc depegs | what if it loses its peg
        | could my balance crash if crypto crashes | is usdc volatile | what if circle goes bust
        | will 100 still be worth 100 next year | can the price drop | is usdc safe
        | could it be worth less tomorrow | does it go down with inflation | can circle freeze my coins`,
      followUps: `saw a headline about a stablecoin crashing, can that happen to mine`,
      reply:
        'USDC is meant to stay at one US dollar, and nearly always does. It could slip if its issuer, Circle, got into trouble, and Circle can freeze any address. I can’t protect you from either, or from inflation.',
    },
    vault: {
      asked: `What is a vault? | whats the vault for | whats the difference between my wallet and the vault
        | is the vault the same as my wallet | why do i need a vault | what does vault mean
        | is the vault a smart contract | wallet vs vault | vault? whats that | explain the vault
        | how does the vault work | where does the money sit, wallet or vault`,
      reply:
        'Your vault is a contract on the chain that holds your USDC, and only your wallet owns it. I may pay out of it up to the cap that you signed, so you needn’t sign each small payment. What stays in your wallet is out of my reach.',
    },
    wallet: {
      asked: `What is a wallet? | do i need a wallet | do i need metamask | what is metamask
        | i dont have a crypto wallet | what is an address | whats the 0x thing | which wallet should i get
        | whats a wallet address | how do i get a wallet | is bursar a wallet | what does 0x mean`,
      reply:
        'A wallet is an app, such as MetaMask or Rabby, that keeps the key to your money and signs for you. You need one in this browser: it signs you in, owns your vault and approves what is outside your rules. An address, 0x and 40 characters, is its account number.',
    },
    getUsdc: {
      asked: `Where do I get USDC? | how do i buy usdc | can i top up with a debit card | can i fund it from my bank
        | i dont have any usdc | can i deposit from coinbase | how do i get dollars in here from my bank account
        | can i add money by card | can i use my debit card to put money in
        | can i send it straight from coinbase | how do i turn my cash into usdc | can i deposit with paypal
        | do i have to buy usdc somewhere first`,
      reply:
        'I can’t sell you USDC, or take a card or a bank transfer. Buy it on an exchange such as Coinbase, and send the USDC on Base to your vault’s address, or to your wallet and then deposit it.',
      buttons: ['Show my address', 'Add money'],
    },
  },
  aboutFees: {
    aboutFees: {
      asked: `What are the fees? | will i be charged for sending it | does he get the full amount
        | any fee on deposits or withdrawals | does that cost me anything
        | does scheduling or splitting cost extra | whats the fee | is there a fee
        | do i have to pay to create a vault | how much does it cost to send | any charge for that
        | are there fees on this | will anything be taken off`,
      followUps: `does paying in two parts cost more | will anything be deducted from it
        | how much gets shaved off by the end | will i get charged on the way in | does it cost anything to add
        | would i be out of pocket | any charge per person | theres 0002 on the explorer, did i pay that
        | do i lose any of the 12 | did that round trip cost me | total cost of both
        | and is it cheaper than a wire
        | what did i pay in fees | how much went on fees`,
      reply:
        'Bursar takes no fee, and the payee gets the whole amount. The server pays the network’s fee for each payment. A deposit or a withdrawal costs only the network’s small fee, which the server pays too if your wallet has no ETH.',
    },
    free: {
      asked: `Is this free? | how much does bursar cost | is there a subscription or monthly fee
        | how do you make money | whats the catch | do you take a cut | are there hidden fees
        | do you charge a percentage | is there a premium plan | what does this cost me to use
        | do you charge anything | is there a free trial | whats your cut | how are you free
        | do i pay monthly for this`,
      followUps: `is there a charge at your end | do you take a slice of the yield`,
      reply:
        'Bursar charges nothing: no subscription, no fee and no cut, at home or abroad, and the payee gets the whole amount. It is open-source software, and whoever runs the server pays the network’s small fee.',
    },
    gas: {
      asked: `What is gas? | whats a gas fee | who pays the gas | how much is gas per payment
        | does gas come out of my balance | what are network fees | who covers the network fee
        | do i pay gas on that | how much are the network fees | have i been paying gas | whats gas mean
        | is gas expensive on base`,
      reply:
        'Gas is the small fee that the network charges for each transaction. The server pays it, so it never comes out of your vault or the payee’s amount. The Gas screen shows what is left for that.',
      buttons: ['Open gas'],
    },
    eth: {
      asked: `Do I need ETH? | i have no eth, is that a problem | do i have to buy ether for fees
        | how much eth should i keep | can i deposit without any eth | can i withdraw with zero eth
        | do i need eth for gas | my wallet has no eth in it | must i hold some ethereum as well`,
      reply:
        'You need no ETH to pay: the server pays the network’s fee. If your wallet has none for a deposit or a withdrawal, you sign a message and the server sends that too. Only with the server down do you need a little.',
    },
    payerFees: {
      asked: `Does it cost them anything to pay me? | does the sender pay a fee
        | does my client need eth to pay me`,
      followUps: `would she need gas to send it | will it cost him anything | no cost at their end
        | do they get charged`,
      on: ['receiving'],
      reply:
        'Bursar takes nothing from either of you, and you get all that they send. Their wallet pays the network’s small fee, usually in ETH, and an exchange may charge for sending.',
    },
    noGas: {
      asked: `What if the gas runs out? | what happens when the server has no eth left | how do i top up gas
        | it says out of gas`,
      reply:
        'If the server runs out of ETH for gas, payments wait and nothing is lost. Home says so, and the Gas screen offers a top-up.',
      buttons: ['Open gas'],
    },
  },
  aboutCap: {
    aboutCap: {
      asked: `What does the cap protect against? | what is the cap | is the cap per day
        | what happens when i hit the cap | does the cap reset | is the cap daily or lifetime
        | what if a payment is over the cap`,
      followUps: `can the vault get full | why do i have to choose an allowance
        | is there anything still protecting me without it | can that much come in at once | when does it refill
        | whats the downside of having it high | will that even fit in the vault
        | ive got a 4000 job paying out soon, will it fit`,
      on: ['cap'],
      reply:
        'The vault can hold and receive any amount. Its cap bounds only what I may pay out of it without your signature, at a time and in any 24 hours. The chain enforces that, so even a thief with this server’s key could take no more in a day.',
      buttons: ['Change the vault’s cap'],
    },
    minimum: {
      asked: `Is there a minimum? | is there a minimum deposit | whats the smallest amount i can send
        | do i need to keep a minimum balance | how much do i need to start | can i start with just 5 dollars
        | can i send a few cents | minimum withdrawal? | are micropayments possible | any minimum?
        | is there a minimum amount | whats the least i can put in | is 1 dollar too small to send
        | is there a minimum to start earning | is there a minimum or a lockup`,
      followUps: `min to take out | will the vault stay open with so little in it`,
      reply:
        'There is no minimum: not for a deposit, a balance, a payment or a withdrawal. I can pay as little as a millionth of a USDC, though arrivals under 0.10 are left out of your ledger.',
    },
    maximum: {
      asked: `What’s the most I can send? | is there a maximum payment | is there a max i can deposit
        | how big can a transfer be | is there an upper limit on transfers | can i keep 50000 in here
        | how do i pay something bigger than the cap | is there a max the vault can hold
        | how much can the vault hold | is there a limit on deposits | can i receive more than the cap
        | any maximum?`,
      followUps: `what if i sign a payment for 700, does it still refuse | can i put in as much as i want`,
      reply:
        'You can deposit, receive and hold any amount, and pay as much as the vault holds. Your limit, your budgets and the vault’s cap bound only what I pay without asking: anything larger waits for your signature.',
      buttons: ['See my rules'],
    },
    mandate: {
      asked: `What is a mandate? | whats the difference between the cap and my limit
        | why is there a cap as well as a budget | what does the on chain cap do | who can change the cap
        | cap vs limit | it mentions a mandate, whats that | who set the cap | can i change the cap whenever
        | why is there a cap at all | does a higher cap let agents spend more | whats a mandate
        | what does mandate mean | explain the mandate`,
      followUps: `who picked that number | can the cap be changed without me | can i drop it back down afterwards
        | which of those actually protects me if its stolen | how is that different from the budget i gave you`,
      on: ['cap'],
      reply:
        'The mandate, or cap, is what you signed on the chain: the most that I may pay at a time and in any 24 hours. Your limit and budgets are checked by this server, but the cap holds even if the server is stolen. Only your wallet can change it.',
      buttons: ['Change the vault’s cap'],
    },
    mandateEnds: {
      asked: `Does the mandate expire? | what happens when the mandate runs out | how do i renew the mandate
        | how long does the cap last`,
      on: ['cap'],
      reply:
        'The vault’s mandate has an end date, and Bursar warns you seven days before. After it I pay nothing without your signature, and your money stays yours. Renew it on the Vault screen.',
      buttons: ['Open vault'],
    },
  },
  aboutSpeed: {
    aboutSpeed: {
      asked: `How long does a payment take? | is it instant | how soon will she get it
        | how long till a deposit shows up | will it arrive today | how quick is it, minutes or days
        | when can i use it after it lands | how long will that take | when will he see it
        | how long until it confirms | how fast is it | will it be there tonight | how long do withdrawals take`,
      followUps: `how fast are transfers normally | will it be there by morning | will she have it before 9
        | will i have it by tomorrow | are we talking minutes or hours | he says sent 10 min ago, normal
        | whats finality like on base | would a request reach him instantly | does it go the moment i sign
        | do its payments settle right away | will he get it straight away
        | solicitor wants it by 3, will that be quick enough | shes at the till, is it quick
        | how many confirmations till its final | how many seconds after i sign
        | should i send a day early to be safe`,
      reply:
        'A payment, a deposit or a withdrawal usually takes a few seconds, on any day. It goes from one wallet to another, and never to a bank: for that you need an exchange.',
    },
    anyDay: {
      asked: `Does it work on weekends? | do payments go through on sundays | what about bank holidays | is it 24/7
        | can i pay at night | is there a cut off time | do i have to wait for business days | even on a sunday?
        | does it work on christmas day | are you open all hours | will the weekend delay it`,
      followUps: `its sunday, does that slow it down`,
      reply: 'Payments go at any hour of any day, weekends and holidays included, and usually arrive within seconds.',
    },
    slow: {
      asked: `Why would a payment be slow? | what if a payment gets stuck | what does pending mean
        | what does queued mean | what happens if a payment fails | do i lose the money if it fails
        | what if the network is down`,
      followUps: `if its stuck does it come back | usually quicker than this no | says processing, 20 mins now
        | why would it be pending this long`,
      reply:
        'A payment usually takes seconds. One that takes longer is most often waiting for your signature, or for the server’s gas. One that can’t be sent in 30 minutes expires, and the money stays in your vault.',
      buttons: ['See where a payment is', 'See what is waiting'],
    },
  },
  aboutWithdrawing: {
    aboutWithdrawing: {
      asked: `Where does a withdrawal go? | does withdrawing count as spending | does a withdrawal use up my budget
        | can i withdraw to a different wallet | does the cap apply to withdrawals
        | is withdrawing counted in my totals | who can withdraw | can i change where it goes`,
      followUps: `does that eat into my weekly budget | wont that blow my monthly budget
        | could my wife take it out with my wallet | can i still withdraw after uninstalling
        | is that going to show as spending | where did that just go | which wallet will it land in
        | is that allowed with a daily budget of 100 | is it affected by my auto approve limit
        | does taking money out mess up my spending stats | is that the same account i signed up with
        | does that count as spending | would that count as spending | is that counted as an expense`,
      on: ['withdrawal'],
      reply:
        'You can withdraw all that is in the vault, at any time, even if this server is down. It goes to the wallet that owns the vault, which confirms it. That is not spending, and no limit or budget applies. I can’t send to a bank: for that, send the USDC from your wallet to an exchange, and sell it there.',
      buttons: ['Withdraw'],
    },
    cashOut: {
      asked: `How do I turn it into real money? | how do i cash out | how do i get it into my bank account
        | how do i convert usdc back to dollars | can i take it out at an atm | how do i off ramp
        | how long until its in my bank | can it go to my paypal or revolut
        | how do i get it from there to my bank | how does she turn it into normal money
        | how do i get actual cash | can it go directly to paypal | how do i spend it in the real world`,
      followUps: `how long from my wallet to my checking account roughly
        | could it be delivered as cash to a branch | shes asking how she gets it to her bank now lol`,
      on: ['withdrawal'],
      reply:
        'I can’t send to a bank, a card or a cash machine. Withdraw to your wallet, send the USDC on Base to an exchange such as Coinbase, and sell it there for ordinary money. The exchange sets its own fee, and how long your bank takes.',
      buttons: ['Withdraw'],
    },
    anyTime: {
      asked: `Can I take my money out whenever I want? | is my money locked in | is there a withdrawal limit
        | can you stop me from withdrawing | do i need to give notice to withdraw
        | can i get it all back any time | can i pull it out whenever | could i withdraw the lot in one go
        | am i able to get my money back out easily | is there a waiting period to withdraw
        | what if i want my money back | what if i change my mind and want it out
        | how easy is it to get my deposit back`,
      on: ['withdrawal'],
      reply:
        'Nothing in the vault is locked. You can withdraw all of it at any time, with no fee from Bursar and no notice, even during a freeze. Your wallet confirms it, and it arrives there in seconds.',
      buttons: ['Withdraw'],
    },
  },
  aboutReceiving: {
    aboutReceiving: {
      asked: `What should they send? | how will i know when it has arrived | does it show up automatically
        | how do i know theyve really paid | how long until their payment shows | do i get told when it lands`,
      followUps: `if my pension arrives tomorrow will it show up by itself
        | how will i know when somebody has paid me | how do i know its really final before i hand over the keys
        | and if id already sent it there, hypothetically | she says shes sent it, how can i tell
        | a customer in canada asks whether she may pay in her own currency`,
      on: ['receiving'],
      reply:
        'Ask for USDC on this vault’s network, and nothing else. I don’t see or pay other tokens, and what is sent on another network may be lost for good. USDC arrives within seconds, and then shows in your balance, your ledger and Activity.',
      buttons: ['Show my address'],
    },
    getPaid: {
      asked: `How do I get paid by a client? | how can someone send me money | how do people pay me
        | what do i give my client so they can pay | can i receive payments here
        | can my employer pay my salary into this | do i have to accept incoming money
        | can i have a payment link or qr code | how do clients pay me with this | how does getting paid work
        | whats the easiest way for someone to pay me | how would a friend pay me back | how do i receive money`,
      reply:
        'Give them your vault’s address, and ask for USDC on Base. Or say “invoice Acme 500 for the website”, and I give you a message with a payment link to send. The money shows here within seconds, with nothing to accept.',
      buttons: ['Show my address', 'Make an invoice'],
    },
    sendingInvoice: {
      asked: `How does an invoice reach my client? | how does a client pay an invoice
        | do you send the invoice or do i`,
      followUps: `how do i get it to them | how do i send this to him | how do they pay it
        | does she get it automatically | did that go to them | where do they pay | has it been emailed to them
        | what do they do with the link`,
      on: ['invoice'],
      reply:
        'I send nothing myself. Copy the message with its payment link into an email or a text, or print the invoice or save it as a PDF from Debts under Money. They open the link or scan its code in a wallet, and pay in USDC. If they pay another way, tell me, and I mark it as paid.',
      buttons: ['Who owes what'],
    },
    payerNoCrypto: {
      asked: `What if my client has no crypto? | my client doesnt have crypto | can they pay me by card
        | can a customer pay by bank transfer | what if they dont have a wallet to pay me from
        | does the client need bursar to pay my invoice | they only do paypal or stripe
        | shes never used crypto, how can she pay me | can clients pay with a credit card
        | do they need an account here to pay me | what if the client wants to pay in normal dollars
        | can my parents send it from their bank`,
      followUps: `what if they dont have crypto | they have never used crypto | what if she has no wallet
        | can they pay it by card or bank transfer | they dont do crypto, what then`,
      on: ['receiving'],
      reply:
        'I can take only USDC on Base: no card, bank transfer or PayPal. They can buy USDC on an exchange and send it from there, and don’t need Bursar. If they pay you some other way, tell me, as in “Acme paid me 500”, and I record it.',
    },
    wrongNetwork: {
      asked: `What if they send on the wrong network? | which network do i pick on the exchange
        | can i send from ethereum mainnet | does it have to be on base | they sent it on polygon by mistake
        | can i deposit from solana or arbitrum | wrong chain, is it lost | what if i pick ethereum by mistake
        | does the network matter | coinbase is asking which network | i think i chose arbitrum, is it gone
        | he has usdc on solana, does that work`,
      followUps: `the dropdown says erc20 or base, does it matter | what if they sent it on another chain
        | is it the same address on every chain | is it the same address on optimism
        | should i do a small test first to make sure it lands
        | their finance team asks if mainnet usdc is acceptable`,
      reply:
        'It must be sent on Base. USDC that is sent on another network, such as Ethereum, Solana or Polygon, never reaches your vault and may be lost for good. I can’t fetch or bridge it, so send a small test first if in doubt.',
      buttons: ['Show my address'],
    },
    otherTokens: {
      asked: `Can I receive USDT? | what if someone sends a different token | do you support other coins
        | can i hold eth or bitcoin in the vault | does dai work | can they pay me in another coin
        | can they send usdt | what if he sends eth by mistake | can i hold eth in here too
        | he only has bitcoin, any good | does it have to be usdc | are nfts ok to send there`,
      followUps: `can you do eth too or only usdc | is it only usdc | can they send btc
        | would paypals stablecoin come through | shes new to crypto, what if she sends usdt
        | someone paid me in usdt by accident | is the usdt lost | can a vault hold other coins
        | some random token showed up at my address, says its worth 4000`,
      reply:
        'I count and pay only USDC. Another token that reaches your vault on Base, such as USDT, doesn’t show in your balance, but you can withdraw it on the Vault screen. Don’t have ETH or bitcoin sent there.',
    },
    shareAddress: {
      asked: `Is it safe to share my address? | can i put my address on my website
        | can someone steal from me with just my address | does my address change
        | can i reuse the same address for everyone | is it ok to give out my address
        | can they take anything if they know my vault address | can several people use the same address`,
      followUps: `is it safe to give that to people | same one every time | they know my address, is that bad
        | does it matter that he has my address`,
      reply:
        'Your vault’s address is safe to share, and it is the same for everyone who pays you. Nobody can take money with it, though they can look up its balance and payments on the chain.',
      buttons: ['Show my address'],
    },
    whoPaid: {
      asked: `Will I see who paid me? | how do you know who a deposit is from
        | what if they pay from a different wallet`,
      followUps: `will it say who its from | does it matter which wallet he sends from
        | can you tell whose money it is`,
      on: ['receiving'],
      reply:
        'They can pay from any wallet. I see the address that the money came from, and name it if it is a contact’s. If an unknown address sends exactly what someone owes you, I ask whether it was them.',
    },
  },
  aboutPayees: {
    aboutPayees: {
      asked: `Who can I pay with this? | what can i send money to | what do i need from someone to pay them`,
      followUps: `could i pay out to a solana wallet myself | can i pay them back the same way
        | and the only one i can send on | can charities and clubs be paid the same as people
        | so who can i actually pay`,
      reply:
        'I can pay a contact, a whole address, an ENS name or a payment link, in USDC on this vault’s network only. Say “pay”, then whom and how much.',
      buttons: ['Add a contact'],
    },
    payeeNeeds: {
      asked: `Does the other person need Bursar? | does she need an account too
        | what does my friend need to receive it | can i pay someone who has no wallet
        | my landlord doesnt use crypto | can i send to a phone number or email
        | can i pay to their coinbase account | do they have to install anything | does he need a wallet
        | can i pay a friend whos never touched crypto | can i pay someones cash app or venmo
        | do they need to sign up | does my landlord need this app to get it`,
      followUps: `and can the recipient be a kraken deposit address | would her coinbase address work
        | so no iban or sort code stuff | can i send to an exchange deposit address
        | he uses trust wallet, compatible | to a ledger nano ok | can i pay my ranch hands with it
        | its a smart wallet, makes no difference | his is a binance deposit address, does that work
        | hardware wallets are ok to pay | can you pay a schools normal bank account`,
      reply:
        'They don’t need Bursar, only an address that takes USDC on Base: their own wallet, or an exchange account that accepts it. I can’t pay to a phone number, an email or a bank account. If you pay them another way, I can record it.',
      buttons: ['Add a contact'],
    },
    addressLater: {
      asked: `Can I add their address later? | i dont have his wallet address yet
        | can i save a contact without an address | how do i set her up as a payee
        | which details does it take to pay someone | can i add him now and his address afterwards`,
      followUps: `can i add it later | what do you need from her so i can pay her | no address yet`,
      reply:
        'To save or pay someone I need only their wallet address, for USDC on Base. You can give it whenever you have it, as in “Dave is 0x…”. Until then a name is enough for a debt or an invoice.',
      buttons: ['Add a contact'],
    },
    abroad: {
      asked: `Can I send money abroad? | does it work internationally | can i pay someone in brazil
        | can i pay a contractor in another country | can i send money home to my family in india
        | is it slower overseas | do they get their local currency | does it cost more to send overseas
        | are there countries i cant pay | my designer is in the philippines, does that work
        | can i pay someone in europe | my sister lives in kenya, can i send her money
        | does this work for remittances to mexico or nigeria | can i pay a freelancer in ukraine`,
      followUps: `can i pay my cousin in nigeria with this | can send to vietnam
        | does it matter that shell be in mexico`,
      reply:
        'I can pay anyone, in any country, who has an address for USDC on Base. It takes the same few seconds and Bursar takes no fee. They get USDC, and change it to their own currency on an exchange.',
    },
    allowance: {
      asked: `Can I use this for an allowance? | could i send my kid pocket money with this
        | can i send my son money every week with this | is this any good for paying my cleaner regularly`,
      reply:
        'I can pay the same person each week or month, if they have an address for USDC on Base. Add them as a contact, then say, for instance, “pay Alice 50 every Friday”. To spend it in shops they must sell it on an exchange.',
      buttons: ['Add a contact', 'Schedule a payment'],
    },
    ens: {
      asked: `Do ENS names work? | can i pay a .eth name | do you support basenames | what is ens
        | what if an ens name changes address`,
      reply:
        'You can use an ENS name or a Basename wherever an address goes, as in “pay alice.base.eth 20”. I show its address the first time, and hold payments if it later points elsewhere.',
    },
    shops: {
      asked: `Can I use this in shops? | can i buy things on amazon with it | can you pay my netflix directly
        | where can i spend usdc | can i pay for groceries at the store with this
        | can it pay my electricity company | can i shop online with it | can i pay tuition with this
        | what can i actually buy with it | can i pay my phone bill with this | does uber or spotify take it
        | can i pay rent with this | can he spend it in tesco or walmart | can she buy things with it
        | is it accepted anywhere | can i pay for coffee with this`,
      followUps: `what kinds of services can be paid in usdc | can i pay her school instead, its a company
        | any supermarkets accept this`,
      reply:
        'I can pay a shop or a company only if it takes USDC on Base and gives you an address or a payment link. Most, such as Amazon, Netflix or a utility, don’t. Pay those as usual, and I can track the bill or record the expense.',
      buttons: ['Track a bill', 'Record an expense'],
    },
    payeeTold: {
      asked: `Do they get a notification when I pay? | will she know its from me
        | does the other person know its being held | does he see my name | will they be told about it
        | what does the recipient see | will they know if i cancel it | does he get notified
        | will she get a message about it | does the payee get an email | can they tell its pending
        | do they see who sent it | will my landlord know its from me | can she see that its pending
        | will they get an email about it | what shows up on their end | does raj know ive scheduled it`,
      followUps: `will she know i rejected it | he wont see anything before the day | do they get told i said no
        | it wont send any sort of letter or email she might see`,
      reply:
        'I send the other person nothing: no message, no memo, and no word of a payment that is held, scheduled or cancelled. They see only the USDC arrive from your vault’s address, so tell them yourself.',
    },
    many: {
      asked: `Can I pay lots of people at once? | do you do batch payments | is there a bulk payout feature
        | can i upload a csv of payments | could i use this for payroll | how many people can i pay in one go`,
      reply:
        'A sheet pays up to 200 people with one signature. Paste or upload their addresses and amounts under Sheets, and check each row before you sign. For a few, just say “pay Alice 20 and Bob 30”.',
      buttons: ['Pay a whole sheet'],
    },
    instalments: {
      asked: `Can I pay in instalments? | can i pay in installments
        | is it possible to spread a payment over a few months | do you do payment plans`,
      reply:
        'I offer no credit, but if the payee agrees you can pay in parts with a schedule, as in “pay Alice 100 every month, 6 times”.',
      buttons: ['Schedule a payment'],
    },
  },
  aboutReversal: {
    aboutReversal: {
      asked: `Can a payment be reversed? | can i get it back | what if i make a mistake
        | what if i send the wrong amount`,
      followUps: `can those three be clawed back | any way to claw those back
        | what about the deposit i sent last week, can that be charged back | can circle reverse it
        | is there any way to get it back | can you get my money back | does reporting it get it refunded
        | can you pull it back | it was 300 dollars can you get it back for me | is any of it retrievable
        | so thats gone forever | can i force it to be returned | is it safe to try again
        | so theres no way to undo it | any chance of recovering the 310 | if id hit yes was that it
        | dont suppose theres a cooling off period | i dont suppose that can be got back
        | if i chicken out is that gone | out of interest can a payment be recalled
        | can you cancel them on the blockchain | what are my options then | so the 135 is just gone
        | will bursar refund me | if she never looks, is it returned`,
      reply:
        'A payment on the chain can’t be reversed: only the payee can send it back. One order is paid at most once, even after a double click or a crash, and the same payment again within ten minutes waits for you. Before you send one again, see where the first is.',
      buttons: ['See where a payment is'],
    },
    wrongAddress: {
      asked: `What if I send to the wrong address? | what if i mistype the address | what if i pay the wrong person
        | do you check addresses for typos | can i undo it if the address was wrong
        | what stops me sending to a bad address | what happens if the address has a typo
        | is it gone if i send it to the wrong one | what if he lost that wallet and i send to it`,
      followUps: `if i got it wrong can i pull it back | if the amount is wrong can it be fetched back`,
      reply:
        'A payment to a wrong address can’t be reversed: only its owner can send it back. So I refuse an address with a bad checksum, and hold a payment to one that only looks like one you know. Save people as contacts, and try a small amount first.',
      buttons: ['Ask before paying anyone new'],
    },
    twice: {
      asked: `What if I click twice? | could it get paid twice | what if i approve twice by accident
        | do you catch duplicate payments | what if my internet drops in the middle of a payment
        | what if i close the browser while its sending | i pressed the button twice, will he be paid twice
        | is there any risk of both going out | should i send it again | could it double charge me`,
      followUps: `only once right | it only went once | it didnt go twice did it | just the one payment yeah
        | what happens if the server dies mid payment | what if it crashes halfway through
        | my wifi dropped, do i approve again | first attempt definitely didnt charge me | so it wont go twice
        | with two browsers would a schedule run twice | only the once yeah | just the once right
        | whats stopping a double payment generally | isnt there duplicate protection
        | warn me if i pay the same thing twice | tell me if im about to double pay`,
      reply:
        'One order is paid at most once, even after a double click, a second approval, a lost connection or a crash. The same amount to the same payee within ten minutes waits for you.',
      buttons: ['See where a payment is'],
    },
    notArrived: {
      asked: `They say the payment never arrived | she says she didnt get the money
        | he claims he hasnt been paid, should i send it again | the payee cant see my payment`,
      followUps: `hes saying he didnt get it | she says nothing came through | he cant see it
        | they say it never showed up | she hasnt received it | should i resend it | do i need to send it again
        | he says its not there | apparently it never arrived | she swears she got nothing
        | should i just send it a second time`,
      on: ['payment'],
      reply:
        'Don’t send it again yet. If the payment shows as confirmed, it reached the address on its card. Give them its transaction, and ask them to check that address, for USDC on Base. If it is held or only a draft, it has not been sent.',
      buttons: ['See where a payment is'],
    },
    protection: {
      asked: `Is there buyer protection? | can i dispute a payment | what if they dont deliver after i pay
        | are payments final | can i cancel after its sent | how long do i have to cancel a payment
        | are there chargebacks | once its sent is it final | can it be disputed
        | am i protected if the seller scams me | can i get it back if he doesnt deliver`,
      followUps: `if she never sends the files what can i do
        | if the cars a lemon ive no comeback through you have i | if he vanishes now i have no comeback right`,
      reply:
        'There is no buyer protection, dispute or chargeback. Once a payment is on the chain, only the payee can send it back. You can cancel one only while it is a draft, is held or has not yet been sent.',
    },
    proof: {
      asked: `Do I get a receipt for payments? | how can i prove i paid | where do i find the transaction hash
        | how do i look it up on a block explorer | is there proof of payment | can i see it on basescan
        | can i get a tx hash to show her | is there a receipt or link i can send
        | how do i show him that it was sent | where can i see it on chain`,
      followUps: `where can i see that it worked | show me the hash`,
      reply:
        'Each payment in Activity has its date, amount, address and transaction, which anyone can look up on a block explorer. Pass that on as proof: I can’t send it for you. For a whole period, print a statement.',
      buttons: ['Open activity', 'Get a statement'],
    },
  },
  aboutEarning: {
    aboutEarning: {
      asked: `How does earning work? | what is a market | explain the earn thing | how does that earn thing work
        | how does the lending work | how do markets work`,
      followUps: `is my deposit pooled with other peoples
        | what does it mean when it says my money is supplied to aave
        | and the interest is generated by what mechanism`,
      on: ['earning'],
      reply:
        'A market lends your USDC out. Borrowers pay the interest. Its rate changes, so I can’t promise a return, and you can lose money if it fails: it is not insured. You can ask for your money back at any time, but it comes only as far as the market has cash, and I never take it out by myself to cover a payment. Nothing goes in unless your risk policy allows it.',
      buttons: ['See where money could earn', 'Change my risk policy'],
    },
    idle: {
      asked: `Does my balance earn interest automatically? | does the vault pay interest
        | is it like a savings account | does goal money earn interest | will you invest my money without asking
        | do i earn anything just by holding it | is my money earning while it sits in the vault
        | do i get interest on my balance | does the reserve earn anything | does it earn anything in the goal
        | does set aside money grow
        | does it earn interest just sitting there | is it earning anything where it is`,
      followUps: `does it earn anything while reserved | might it earn a little while we wait, safely`,
      reply:
        'Money in your vault earns nothing by itself. It earns only if you put it into a market, which I never do unasked. The rate changes, and it is not insured.',
      buttons: ['See where money could earn'],
    },
    yield: {
      asked: `Where does the yield come from? | what does apy mean | is the rate fixed or guaranteed
        | how often is interest paid | does it compound | who pays the interest | can the rate change
        | why did the rate drop | is the rate variable | when does interest get added | whos borrowing it
        | how can it pay that much`,
      followUps: `why is the other one so much higher | compounding | do i keep what it made`,
      on: ['earning'],
      reply:
        'A market lends your USDC out, and borrowers pay the interest. It builds up in what your position is worth, with no payout date, and comes out with your money. The rate shown, or APY, is the last seven days’ rise as a yearly rate, and it can change at any time.',
      buttons: ['See where money could earn'],
    },
    protocols: {
      asked: `Which protocols are the markets? | where exactly would my money be lent | who runs these markets`,
      followUps: `which protocol is it | is that aave or morpho | what platform is that on | who am i lending to`,
      on: ['earning'],
      reply:
        'The markets are lending vaults on this network that whoever runs your server has listed. Earn shows each one by name, with its rate and its risk.',
      buttons: ['See where money could earn'],
    },
    marketRisk: {
      asked: `Is earning risky? | could i lose what i put in a market | what if the protocol gets hacked
        | whats the worst case with lending | is the yield safe | what does the risk rating mean | is that risky
        | could i end up with less than i put in | can i lose money on it | is the earn thing insured
        | has anyone lost money in these markets`,
      followUps: `and if they dont pay back | who is liable if the protocol gets drained | can the balance go down
        | so strangers are borrowing it what if they dont pay it back | whats the catch | sounds too good to be true
        | whats the downside | is it safe though, i cant afford to lose it | could i lose it`,
      on: ['earning'],
      reply:
        'You can lose some or all of what you put into a market, if it is hacked or its borrowers fail. It is not insured, and nobody makes it good. By default I refuse high-risk and leveraged markets, and any deposit over 20% of your balance.',
      buttons: ['Change my risk policy'],
    },
    takeOut: {
      asked: `Can I take it out of the market any time? | is it locked while its earning
        | is there a penalty for pulling out early | how fast can i get it back from earning
        | can i spend money thats earning | what does liquidity mean | how quickly can i get it back out
        | is it locked up in there | can i get it out the same day if i need it
        | would a payment pull from there automatically | can i take it out any time`,
      followUps: `what if everyone withdraws at once, can it get stuck
        | does it come to the vault or right to my wallet when i cash out | oh so nothing is really locked
        | will my bills still get paid if its all in there`,
      on: ['earning'],
      reply:
        'You can ask for it back at any time, and Bursar adds no penalty or notice. It comes in seconds, as far as the market has cash: one with low liquidity may keep you waiting. I never take it out by myself to cover a payment.',
      buttons: ['Take money out of a market'],
    },
  },
  aboutLedger: {
    aboutLedger: {
      asked: `Does that come out of my vault? | is that separate from the vault | does cash count in my balance`,
      followUps: `why are there two numbers | that doesnt get taken out of the vault as well does it
        | is it ok to track money thats in other accounts | which one is the money i can actually send
        | can you pay people out of the logged part | that wont be taken from here as well, will it
        | can i pay people with that | if i note down a card purchase does the vault shrink
        | should i log the lost one as an expense, will it touch the vault | why two balances up top
        | whats the other number | will that reduce what i can send from here
        | so is that 310 missing from the vault now or not`,
      reply:
        'Your vault is the USDC that I can pay from, and only real payments change it. Your ledger also counts what you spend or receive elsewhere, once you tell me, as in “spent 12 on lunch”. Those entries show in your totals, but never change the vault’s balance.',
      buttons: ['Record an expense'],
    },
    noSync: {
      asked: `Do you see my card spending? | do i have to enter everything by hand | can you track cash
        | do you know what i spend from my bank | does it track my spending automatically
        | do i need to log every expense | can i just tell you what i spend on my card
        | can it keep track of my normal bank spending too | so i have to type in outside stuff myself
        | can i note cash tips here`,
      followUps: `may i tell you about things i buy at the shop with ordinary money
        | do i need to log vault payments too | what if i forget one or two things | can i add things from weeks ago
        | are logged things normally left out of reports | that cant be all of it, i havent been logging
        | theres no way thats everything | i know i spent more than that`,
      on: ['entry'],
      reply:
        'I see only what goes through your vault, and USDC that reaches your wallet. I can’t see your bank or cards, so tell me the rest, as in “spent 12 on lunch”. Log as much or as little as you like: totals count only what I know.',
      buttons: ['Record an expense'],
    },
    logging: {
      asked: `Does logging an expense move money? | why didnt my balance change when i logged that | whats the ledger
        | whats the difference between the ledger and the vault | does recording it actually pay anyone
        | is that just a note or a real payment | does writing these down take money out of my account
        | will that change my vault balance | so logging is just for tracking | did that actually move any money
        | why is my ledger different from my vault`,
      followUps: `why is the number at the top different from what you told me
        | you didnt send 22 to anybody did you | that doesnt move the vault right | why didnt my balance go up
        | why is my balance the same | how come the vault didnt change`,
      on: ['entry'],
      reply:
        'Recording an expense or income pays nobody and moves nothing. It goes into your ledger, for totals and category budgets. Your vault’s balance changes only with real USDC.',
    },
    categories: {
      asked: `How do categories work? | can i make my own categories | how do you decide the category
        | can i tag expenses | can i separate business and personal expenses | can i track spending per project
        | what categories are there | can i add a custom category | do you categorise automatically
        | how do i mark something as business`,
      reply:
        'I guess each entry’s category from its words, so lunch and groceries are food. Correct one, as in “put Chipotle under food”, and I remember that for the next. Any name will do as a category, such as “business”.',
      buttons: ['Change a category'],
    },
    bills: {
      asked: `What’s the difference between a bill and a schedule? | do you actually pay my bills
        | will tracked bills be paid automatically | what does tracking a bill do | do bills come out of my vault
        | will you pay that bill or just remind me | is a bill paid automatically
        | do i still have to pay it myself`,
      followUps: `do you pay that or do i | will you actually pay it | does that come out of the vault
        | do i still have to pay it myself | is that paid automatically`,
      on: ['bill'],
      reply:
        'A bill is something that you pay elsewhere: I only count it in what is safe to spend, and remind you 3 days before. A schedule is a payment that I make myself, to an address, once you have signed it.',
      buttons: ['Track a bill', 'Schedule a payment'],
    },
    onlyTracked: {
      asked: `Will you pay a bill that I track? | does tracking a bill send any money`,
      followUps: `i pay that from my bank so only track it | those go on my card, tracking only
        | dont pay it, just keep track | i pay it myself on their website | you wont actually pay that will you`,
      on: ['bill'],
      reply:
        'I only track it, and never pay it. Once the bill is confirmed, I keep it out of what is safe to spend, and remind you 3 days before it is due.',
      buttons: ['See what is due'],
    },
    debts: {
      asked: `How does splitting a bill work? | will it mark the invoice paid automatically
        | do they get told that they owe me | can you pull the money from them
        | how do you know when an invoice is paid | what if they pay me back in cash | will he see that he owes me
        | does splitting charge them automatically | will you notice when she pays me back
        | does the invoice get sent to them automatically`,
      on: ['invoice', 'split'],
      reply:
        'A debt or an invoice is only a record: I take nothing from anyone, and tell them nothing. When that contact’s USDC arrives, I mark it as paid by myself. If they pay another way, say “Sam paid me back”.',
      buttons: ['Who owes what'],
    },
    leads: {
      asked: `What is a lead? | do leads count in my balance | does expected money count as safe to spend
        | how do leads work`,
      followUps: `dont count it yet | dont count it until they sign | is it in my safe to spend
        | its not certain so dont rely on it | does that count as income | that isnt in my balance right
        | can i spend it like its already here | does that count as money i have | is that in my balance yet`,
      on: ['lead'],
      reply:
        'A lead is money that may come, such as a job that you have quoted for. I show it apart, never count it as safe to spend, and mention it when it is due or overdue.',
      buttons: ['Track a lead'],
    },
    loans: {
      asked: `Does a loan count as spending? | is money i lent an expense | is a repayment income
        | does borrowed money count as income | how are loans counted`,
      followUps: `does that count as spending | is that counted as an expense | is it income when she pays it back
        | will that show up in my spending | dont count the loan as an expense | does it go in my totals
        | that isnt income right | what if he never pays it back | what if he never pays
        | what if she doesnt pay it back | thats not spending is it`,
      on: ['loan'],
      reply:
        'A loan is neither spending nor income, whether it is made or repaid, while an invoice is income once it is paid. If it is forgiven, it then counts as spending for you as the lender, or as income for you as the borrower. Until it is repaid, what you owe comes off what is safe to spend. An invoice is different: it is income once it is paid, and never if it is written off.',
      buttons: ['Who owes what'],
    },
    invoiced: {
      asked: `Does an unpaid invoice count as income? | when does an invoice become income
        | is money im owed part of my balance | are open invoices in safe to spend`,
      followUps: `does it count as income already | is that in my balance yet | can i count that as earned
        | is that included in what i can spend | does that go in this months income
        | does that show as income now | did it count as income | will that be in my earnings
        | does writing it off change my income | does that show up as income | is that income yet`,
      on: ['invoice'],
      reply:
        'Money that you are owed for an invoice counts as income once it is marked as paid, and never if it is written off. Until then I show it apart, as expected, and it is in neither your balance nor what is safe to spend. A loan that is repaid is no income.',
      buttons: ['Who owes what'],
    },
    shares: {
      asked: `How is a split bill counted? | does the whole of a shared bill count as my spending`,
      followUps: `does the whole thing count as my spending | is only my share an expense
        | is it income when they pay their part`,
      on: ['split'],
      reply:
        'Of a split bill only your own share counts as spending. What the others owe you is a debt, and is no income when they repay it.',
      buttons: ['Who owes what'],
    },
    notAContact: {
      asked: `Must someone be a contact to owe me? | can i split a bill with someone who isnt in my contacts`,
      followUps: `he isnt in my contacts, does that matter | shes not saved, is that a problem
        | i dont have his address, is that ok`,
      on: ['split', 'loan', 'invoice'],
      reply:
        'A name is enough for a debt, an invoice or a split bill. I need an address only to pay someone, or to recognise their payment by myself.',
    },
    apart: {
      asked: `Does an earlier payment count against a debt? | is what i already paid him taken off what he owes`,
      followUps: `does the money i sent him earlier count against that
        | is that separate from what i paid her before | keep them separate | does that get netted off
        | is this mornings payment part of that | that has nothing to do with the other payment
        | is the money i sent her today part of that | does what i paid him this morning come off it
        | does the earlier payment count toward that, it shouldnt | the tickets were separate, dont count them
        | that other payment has nothing to do with it`,
      on: ['split', 'loan', 'invoice'],
      reply:
        'They stay separate. A payment from before a debt was recorded doesn’t change that debt. Only a repayment does, or settling up, which sets what you owe each other against one another.',
      buttons: ['Who owes what'],
    },
    paymentCounts: {
      asked: `Does a payment count as spending? | do payments go into the ledger by themselves
        | is a refund to a client an expense`,
      followUps: `does that show as an expense | does that come off my income | do i need to log that too
        | is that recorded automatically | will that be in my spending | how does that get booked`,
      on: ['payment'],
      reply:
        'Once a payment is made, it goes into your ledger by itself, as spending. That holds for money that you give back too: it doesn’t lower your income. Only a loan, or the others’ shares of a split bill, is left out.',
      buttons: ['Change a category'],
    },
    safe: {
      asked: `What does safe to spend mean? | how is safe to spend worked out | what is left out of safe to spend`,
      followUps: `does safe to spend include my cash | why is safe to spend lower than my balance
        | why is available lower than the total`,
      reply:
        'Safe to spend is your vault’s balance, less your reserve, what your goals hold, and the schedules, bills and debts of yours that fall due in 30 days. Money that you expect, or keep elsewhere, is not in it.',
      buttons: ['See what is safe to spend'],
    },
    opening: {
      asked: `What is the opening balance for? | what does a balance adjustment do`,
      followUps: `does that adjustment look like income | is my history still there after that
        | does that change the vault | do you guess what i spent the gap on`,
      on: ['opening'],
      reply:
        'An opening balance is what your ledger starts from. Correcting the balance later adds one entry for the difference, as spending or income in the category “adjustment”. Your other entries stay, and the vault doesn’t change.',
    },
    whichYear: {
      asked: `Which year does an entry count in? | does december income count for last year or this year`,
      followUps: `does that count toward last year | will those go in 2026 | is that 2026 or 2027
        | which tax year is that in | which month does that count for`,
      on: ['entry'],
      reply:
        'An entry counts in the month and the year of its own date, whenever you tell me of it. One that is dated in December belongs to that year. A draft counts only once you confirm it.',
    },
  },
  aboutReserve: {
    aboutReserve: {
      asked: `What is a reserve? | how does the reserve work | do scheduled payments respect the reserve
        | can the agent touch my reserve | can i get at the reserve in an emergency
        | is it still included in my balance | what happens if a payment dips into it
        | does the reserve block scheduled payments | does it stop me spending or just warn
        | does the reserve refill | can i dip into the reserve`,
      followUps: `what happens when i get down to it | if i try to pay more than that what happens
        | why would i want one, in plain words | and if a payment would take me under it
        | will you stop me if i try to go under | can it touch my savings | could i accidentally spend that
        | is it an actual separate account or just a line | so could i spend it by accident
        | penny cant get into the lisbon money can she | does that mean it is locked away
        | is any of this an actual transaction with gas | reserve vs budget, whats the difference`,
      on: ['reserve'],
      reply:
        'A reserve is a sum that I leave in your vault. Money that you set aside for a goal is kept back in the same way, on top of it. It moves nowhere, and you can still withdraw it, but it no longer counts as safe to spend. A payment that would dip into it, yours or an agent’s, waits for your signature. A schedule that you have signed is still paid.',
      buttons: ['See what is safe to spend', 'Keep a reserve'],
    },
    goals: {
      asked: `Are goals separate accounts? | where does goal money go | is money in a goal locked
        | how do savings goals work | can i still spend what i set aside | does setting aside move the money
        | can i have several goals | what happens when i reach my goal
        | does that actually move the money somewhere | is goal money locked away
        | can i still spend it in an emergency | does set aside money still show in my balance
        | can the bot touch my savings goal | what happens to the money if i delete the goal
        | can i take it back out of the goal later | does that leave the vault | can claude get at my goal money
        | is the money for the trip kept separately | where did the money i put aside go`,
      followUps: `can i get at it if something comes up | is there a penalty for taking it early
        | is that available right away | does that count as spending | is that counted as an expense`,
      on: ['goal'],
      reply:
        'A goal is no separate account. Its money stays in your vault, marked as set aside, which is not spending, and no longer counts as safe to spend. It isn’t locked: a payment that would dip into it waits for your signature, and releasing it takes one too.',
      buttons: ['See how my goals are going'],
    },
    reserveOrGoal: {
      asked: `What’s the difference between a reserve and a goal? | is a goal the same as the reserve
        | reserve vs goal | does the reserve include my goals`,
      followUps: `is that separate from goal money`,
      reply:
        'A reserve is one floor under your balance. A goal is money set aside for something by name, with a target. Both stay in your vault and add up, and a payment that would dip into either waits for your signature.',
      buttons: ['Keep a reserve', 'Set a savings goal'],
    },
  },
} satisfies Texts
