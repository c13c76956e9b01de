// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Vault2} from "../src/v2/Vault2.sol";
import {AnyAsset, AnyPredecessor, AnyWallet, svm, vm} from "./World.sol";

/// @dev A vault that runs the code in `VAULT_CODE`, with any contents in its storage, at any time. Each proof takes one
/// step from there, so what it shows holds after any number of steps.
abstract contract AnyVault {
    /// @dev The token's `Tally`. `queue` is its `first` and `count`, and `next` is zero unless it is in use.
    struct Counts {
        uint104 spent;
        uint104 returned;
        uint24 hour;
        uint16 queue;
        uint256 next;
    }

    Vault2 internal constant VAULT = Vault2(address(0x1000));
    // The slots of `Vault2`, which `forge inspect Vault2 storageLayout` lists.
    uint256 internal constant OWNER = 0;
    uint256 internal constant PREDECESSOR = 1;
    uint256 internal constant TERMS = 2;
    uint256 internal constant SPENDING = 3;
    uint256 internal constant USED = 4;
    uint256 internal constant AUTHORIZATIONS = 5;
    uint256 internal constant ID_OF = 6;
    uint256 internal constant LISTINGS = 7;
    uint256 internal constant DEPOSITS = 8;
    uint256 internal constant GRANTS = 9;
    uint256 internal constant MARKETS = 12;

    AnyAsset internal token;
    AnyAsset internal market;
    AnyWallet internal owner;
    AnyPredecessor internal predecessor;
    address internal caller;

    function setUp() public virtual {
        (token, market) = (new AnyAsset(), new AnyAsset());
        (owner, predecessor) = (new AnyWallet(), new AnyPredecessor());
        vm.setArbitraryStorage(address(predecessor));
        vm.etch(address(VAULT), vm.envBytes("VAULT_CODE"));
        vm.setArbitraryStorage(address(VAULT));
        vm.warp(svm.createUint(32, "time"));
        caller = svm.createAddress("caller");
        vm.assume(caller != address(VAULT));

        write(OWNER, svm.createUint(96, "epochAndNonce") << 160 | uint160(address(owner)));
        write(GRANTS, 1);
        write(MARKETS, 1);
        write(slotOf(address(market), LISTINGS), svm.createUint(96, "depositCap") << 160 | uint160(address(token)));
    }

    /// @dev A call that reverts changes nothing, so only the others are followed.
    function step(bytes memory data) internal {
        vm.prank(caller);
        (bool ok,) = address(VAULT).call(data);
        vm.assume(ok);
    }

    function setPredecessor(address old) internal {
        write(PREDECESSOR, svm.createUint(96, "flags") << 160 | uint160(old));
    }

    /// @dev Leaves out the passing of hours, which `TallyProof` covers.
    /// The time is five minutes to the hour, so that an authorisation can end in this hour or in the next.
    function stayInOpenHour() internal {
        vm.warp(1_800_000_000 - 5 minutes);
        _open(slotOf(address(token), SPENDING));
        _open(slotOf(address(market), SPENDING));
        _open(slotOf(address(market), DEPOSITS));
    }

    function moves(AnyAsset asset) internal view returns (uint256) {
        return uint256(vm.load(address(asset), 0));
    }

    function sent(AnyAsset asset) internal view returns (uint256) {
        return uint256(vm.load(address(asset), bytes32(uint256(1))));
    }

    function tally() internal view returns (Counts memory counts) {
        uint256 slot = slotOf(address(token), SPENDING);
        uint256 word = read(slot);
        uint256 next = onlyIf(word >> 248 != 0, uint104(read(slot + 1)));
        return Counts(uint104(word), uint104(word >> 104), uint24(word >> 208), uint16(word >> 232), next);
    }

    function mark(uint256 place) internal view returns (uint104 spent, uint24 hour) {
        uint256 word = read(slotOf(place, slotOf(address(token), SPENDING) + 2));
        return (uint104(word), uint24(word >> 104));
    }

    function termsOf(address agent, address asset) internal view returns (uint256) {
        return read(slotOf(asset, slotOf(agent, TERMS)));
    }

    function thisHour() internal view returns (uint256) {
        return block.timestamp / 1 hours;
    }

    function read(uint256 slot) internal view returns (uint256) {
        return uint256(vm.load(address(VAULT), bytes32(slot)));
    }

    function write(uint256 slot, uint256 value) internal {
        vm.store(address(VAULT), bytes32(slot), bytes32(value));
    }

    function slotOf(address key, uint256 map) internal pure returns (uint256) {
        return slotOf(uint160(key), map);
    }

    function slotOf(uint256 key, uint256 map) internal pure returns (uint256) {
        return uint256(keccak256(abi.encode(key, map)));
    }

    /// @dev `||` and `&&` branch, and each branch is one more path to explore. These do not.
    function or(bool a, bool b) internal pure returns (bool c) {
        assembly {
            c := or(a, b)
        }
    }

    function and(bool a, bool b) internal pure returns (bool c) {
        assembly {
            c := and(a, b)
        }
    }

    function onlyIf(bool condition, uint256 value) internal pure returns (uint256 result) {
        assembly {
            result := and(value, sub(0, condition))
        }
    }

    function _open(uint256 slot) private {
        write(slot, svm.createUint(24, "queue") << 232 | thisHour() << 208 | svm.createUint(208, "sums"));
    }
}
