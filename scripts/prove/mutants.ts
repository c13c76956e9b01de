import { type Hex, toFunctionSelector } from 'viem'
import { compile, read, settings } from '../contracts.ts'
import type { Check } from './halmos.ts'

/** A deliberate fault: one replacement in a file of contracts/src/v2, and the check that must find it. */
export type Mutant = { fault: string; file: string; from: string; to: string; check: Check }

const VAULT = 'contracts/src/v2/Vault2.sol'
const pay = toFunctionSelector('pay(bytes32,address,address,uint256)')

export const mutants: Mutant[] = [
  {
    fault: 'a payment may go one unit over the cap',
    file: 'Vault2.sol',
    from: 'require(amount <= room, OverPerDay(amount, room));',
    to: 'require(amount <= room + 1, OverPerDay(amount, room));',
    check: { name: 'StepProof.check_anyCall', property: 'cap', selector: pay },
  },
  {
    fault: 'allowance returns an hour early',
    file: 'Tally.sol',
    from: 'oldest.hour + DAY + 1',
    to: 'oldest.hour + DAY',
    check: { name: 'TallyProof.check_hoursPass' },
  },
  {
    fault: 'a release leaves the mark of its own hour too high',
    file: 'Tally.sol',
    from: 'if (mark.hour < hour) break;',
    to: 'if (mark.hour <= hour) break;',
    check: { name: 'TallyProof.check_release' },
  },
  {
    fault: 'a row does not use up its id',
    file: 'Vault2.sol',
    from: '_used[id] = 1;\n                emit Paid',
    to: 'emit Paid',
    check: {
      name: 'StepProof.check_anyCall',
      property: 'ids',
      selector: toFunctionSelector(
        'paySheet((bytes32,bytes32[],address,bytes32,uint48,uint48),(uint256,bytes32,address,uint256,bytes32)[],bytes)',
      ),
    },
  },
  {
    fault: 'unpausing makes payments skip the predecessor',
    file: 'Vault2.sol',
    from: 'return !paused && predecessor == address(0);',
    to: 'return !paused;',
    check: { name: 'MovedStepProof.check_anyCall', property: 'ids', selector: toFunctionSelector('unpause()') },
  },
  {
    fault: 'anyone may withdraw',
    file: 'Vault2.sol',
    from: 'uint256 amount) external onlyOwner {\n        _withdraw(',
    to: 'uint256 amount) external {\n        _withdraw(',
    check: {
      name: 'StepProof.check_anyCall',
      property: 'access',
      selector: toFunctionSelector('withdraw(address,address,uint256)'),
    },
  },
  {
    fault: 'any key may sign',
    file: 'Messages.sol',
    from: ' && key == signer',
    to: '',
    check: { name: 'OwnerProof.check_onlyOwnersKeySigns' },
  },
  {
    fault: 'a pause stops the owner too',
    file: 'Vault2.sol',
    from: 'emit Withdrawn(',
    to: 'require(!paused, VaultPaused());\n        emit Withdrawn(',
    check: { name: 'OwnerProof.check_ownerWithdraws' },
  },
]

/** The text of a source file with the fault in it. */
export function mutate({ fault, file, from, to }: Mutant, path: string): string {
  const text = read(path)
  if (path !== `contracts/src/v2/${file}`) return text
  if (text.split(from).length !== 2) throw new Error(`The fault "${fault}" needs "${from}" exactly once in ${file}.`)
  return text.replace(from, to)
}

/** The deployed code of a vault with the fault. It is not optimised, since that takes ten times as long. */
export function brokenCode(mutant: Mutant): Hex {
  const quick = { ...settings, optimizer: { enabled: false, details: { yul: true } } }
  const vault = compile([VAULT], quick, (path) => mutate(mutant, path))[VAULT]?.Vault2
  if (!vault) throw new Error(`${VAULT} has no contract Vault2.`)
  return vault.deployedBytecode
}
