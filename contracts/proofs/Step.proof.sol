// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {AnyVault} from "./AnyVault.sol";
import {Calls} from "./Calls.sol";
import {svm, vm} from "./World.sol";

/// @notice What holds of any call, by anyone, in any state. One check has three properties, since exploring the calls
/// is what takes the time.
/// @dev `PROPERTIES` has a bit for each property to assert, and `SELECTOR` is the one function to call, or zero for all.
contract StepProof is AnyVault {
    using Calls for bytes;

    /// @dev What is compared before and after. A field "of any" is at an unknown key, so it stands for every key.
    struct State {
        Counts tally;
        uint256 anyMark;
        bool anyIdUsed;
        bool firstIdUsed;
        bool secondIdUsed;
        uint256 ownerEpochAndNonce;
        uint160 predecessor;
        uint256 callersTerms;
        uint256 anyTerms;
        uint256 anyListing;
        uint256 anyAuthorization;
        uint256 anyDigest;
    }

    uint256 private _anyKey;
    address private _anyAgent;
    address private _anyAsset;
    uint256 private _firstId;
    uint256 private _secondId;
    bool private _byOwner;
    State private _before;

    /// @dev halmos copies a check's whole trace whenever a call returns, so all that can be is done here.
    function setUp() public override {
        super.setUp();
        stayInOpenHour();
        setPredecessor(_predecessor());
        (_anyAgent, _anyAsset) = (svm.createAddress("agent"), svm.createAddress("asset"));
        _anyKey = svm.createUint(256, "key");
        (_firstId, _secondId) = (svm.createUint(256, "firstId"), svm.createUint(256, "secondId"));
        write(slotOf(_firstId, AUTHORIZATIONS), svm.createUint(96, "validity") << 160 | uint160(address(token)));
        _byOwner = or(caller == address(owner), owner.signs());
        _before = _state();
        // With a predecessor, no mandate has the shortcut that skips asking it. `_paysIdOnce` keeps that so.
        vm.assume(or(_predecessor() == address(0), (_before.callersTerms | _before.anyTerms) >> 248 == 0));
    }

    function check_anyCall() public {
        (bytes memory data, bool twoRows) = Calls.any(address(token), address(market));
        uint256 only = vm.envUint("SELECTOR");
        if (only != 0) vm.assume(uint32(bytes4(data)) == only);
        if (twoRows) {
            // There is no predecessor and no allowlist, the shortcut is on, and transfers succeed.
            vm.assume(_predecessor() == address(0));
            vm.assume(_before.callersTerms >> 240 == 0x100);
            token.oblige();
        }
        if (bytes4(data) == VAULT.release.selector) {
            // `TallyProof` has what a release does to the tally, which here has no marks.
            data = abi.encodeCall(VAULT.release, (bytes32(_firstId)));
            write(slotOf(address(token), SPENDING), svm.createUint(232, "tally"));
        }
        step(data);
        (uint256 first, uint256 second) = data.ids();
        vm.assume(and(first == _firstId, second == _secondId));

        (State memory a, State memory b) = (_before, _state());
        uint256 properties = vm.envUint("PROPERTIES");
        bool holds = true;
        if (properties & 1 != 0 && bytes4(data) != VAULT.release.selector) holds = _keepsCap(a, b, data);
        if (properties & 2 != 0) holds = and(holds, _paysIdOnce(a, b, _acts(bytes4(data)), first != second));
        if (properties & 4 != 0) holds = and(holds, _keepsOthersOut(a, b));
        assert(holds);
    }

    /// @dev What an agent sends or authorises on its own is added to `spent`, in the last hour in which it can leave,
    /// and then no more counts than its cap. Nothing else in the tally changes, whatever the owner does.
    function _keepsCap(State memory a, State memory b, bytes memory data) private view returns (bool ok) {
        bytes4 name = bytes4(data);
        (uint256 amount, uint256 forNextHour) = (sent(token), 0);
        if (name == VAULT.authorize.selector) {
            amount = data.word(3);
            forNextHour = onlyIf(data.word(5) > (thisHour() + 1) * 1 hours, amount);
        } else if (name != VAULT.pay.selector && name != VAULT.payBatch.selector) {
            amount = onlyIf(!_byOwner, amount);
        }
        unchecked {
            if (name == VAULT.allocate.selector || name == VAULT.redeem.selector) {
                // A trade's loss is added, though no transfer shows it.
                (ok, amount) = (amount == 0, b.tally.spent - a.tally.spent);
            } else {
                ok = b.tally.spent == a.tally.spent + uint104(amount);
            }
            (uint256 cap, uint256 counted) = (uint96(a.callersTerms >> 96), uint256(a.tally.spent) - a.tally.returned);
            ok = and(ok, or(amount == 0, and(cap > counted, amount <= cap - counted)));
            ok = and(ok, b.tally.spent >= a.tally.spent);
            ok = and(ok, b.tally.next == uint104(a.tally.next + forNextHour));
        }
        ok = and(ok, and(a.tally.returned == b.tally.returned, a.tally.hour == b.tally.hour));
        return and(ok, and(a.tally.queue == b.tally.queue, a.anyMark == b.anyMark));
    }

    /// @dev A call acts at most once for each id that it newly uses, and frees no id.
    function _paysIdOnce(State memory a, State memory b, uint256 acts, bool twoIds) private pure returns (bool ok) {
        bool first = and(!a.firstIdUsed, b.firstIdUsed);
        bool second = and(twoIds, and(!a.secondIdUsed, b.secondIdUsed));
        ok = or(acts == 0, or(and(acts == 1, or(first, second)), and(acts == 2, and(first, second))));
        ok = and(ok, or(!a.anyIdUsed, b.anyIdUsed));
        return and(ok, and(a.predecessor == b.predecessor, or(a.predecessor == 0, b.anyTerms >> 248 == 0)));
    }

    /// @dev Without the owner or its signature, only a holder of a mandate moves anything or has a transfer vouched
    /// for, and nobody changes a mandate, a listing, the epoch or the nonce. Nobody at all changes the owner.
    function _keepsOthersOut(State memory a, State memory b) private view returns (bool) {
        // A mandate's last byte is the shortcut, which an agent's pause clears.
        bool sameRights = and(uint248(a.anyTerms) == uint248(b.anyTerms), a.anyListing == b.anyListing);
        sameRights = and(sameRights, a.ownerEpochAndNonce == b.ownerEpochAndNonce);
        bool idle =
            and(or(b.anyAuthorization == a.anyAuthorization, b.anyAuthorization == 0), a.anyDigest == b.anyDigest);
        idle = and(idle, and(moves(token) == 0, moves(market) == 0));
        bool isAgent = uint48(a.callersTerms >> 192) != 0;
        bool sameOwner = uint160(a.ownerEpochAndNonce) == uint160(b.ownerEpochAndNonce);
        return and(sameOwner, or(_byOwner, and(sameRights, or(isAgent, idle))));
    }

    /// @dev How many payments, trades or authorisations a call made. Only the owner's own calls need no id.
    function _acts(bytes4 name) private view returns (uint256) {
        if (name == VAULT.withdraw.selector || name == VAULT.withdrawSigned.selector) return 0;
        if (name == VAULT.ownerRedeem.selector || name == VAULT.ownerRedeemSigned.selector) return 0;
        if (name == VAULT.authorize.selector || name == VAULT.authorizeApproved.selector) return 1;
        if (name == VAULT.allocate.selector) return moves(market);
        return moves(token) + moves(market);
    }

    function _predecessor() internal view virtual returns (address) {
        return address(0);
    }

    function _state() private view returns (State memory state) {
        state.tally = tally();
        (uint256 spent, uint256 hour) = mark(_anyKey);
        state.anyMark = hour << 104 | spent;
        state.ownerEpochAndNonce = read(OWNER);
        state.predecessor = uint160(read(PREDECESSOR));
        state.anyIdUsed = _used(_anyKey, state.predecessor);
        state.firstIdUsed = _used(_firstId, state.predecessor);
        state.secondIdUsed = _used(_secondId, state.predecessor);
        state.callersTerms = termsOf(caller, address(token));
        state.anyTerms = termsOf(_anyAgent, _anyAsset);
        state.anyListing = read(slotOf(_anyAsset, LISTINGS));
        state.anyAuthorization = read(slotOf(_anyKey, AUTHORIZATIONS));
        state.anyDigest = read(slotOf(_anyKey, ID_OF));
    }

    function _used(uint256 id, uint160 old) private view returns (bool) {
        bool here = read(slotOf(id, USED)) != 0;
        return old == 0 ? here : or(here, vm.load(address(predecessor), bytes32(slotOf(id, 0))) != 0);
    }
}

/// @notice The same in a vault that has a predecessor.
contract MovedStepProof is StepProof {
    function _predecessor() internal view override returns (address) {
        return address(predecessor);
    }
}
