- id: safe
  name: Steady Lending
  market: "0x672a6Dcf3dDF6034D77a74Fc24ecf2F4827C70b0"
  protocol: Example Lend
  asset: USDC
  risk: low
  liquidity: high
  leverage: false
  example: true
- id: balanced
  name: Balanced Credit
  market: "0xF86f61Cc89f3204D504e7e77061Ab451dD6d05c6"
  protocol: Example Lend
  asset: USDC
  risk: medium
  liquidity: medium
  leverage: false
  example: true
- id: volatile
  name: Volatile Growth
  market: "0xCDfa7c124D44F9E23940ecc1d62135133943452F"
  protocol: Example Trade
  asset: USDC
  risk: high
  liquidity: high
  leverage: false
  example: true
- id: locked
  name: Locked Term
  market: "0x0608DbB3D81353cc999598482505e1e47698aB7F"
  protocol: Example Lend
  asset: USDC
  risk: low
  liquidity: low
  leverage: false
  example: true
- id: leveraged
  name: Leveraged Loop
  market: "0xBFc0b4C24E62D8CA86fFeB6597Cd6c63e3480d1A"
  protocol: Example Trade
  asset: USDC
  risk: low
  liquidity: high
  leverage: true
  example: true
- id: euro
  name: Euro Savings
  market: "0xC7b4ae310B89fC71409db4140f59d49839b9b54e"
  protocol: Example Exchange
  asset: EUR
  risk: low
  liquidity: high
  leverage: false
  example: true
