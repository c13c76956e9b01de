// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Payment} from "../src/v2/Types.sol";
import {AnyVault} from "./AnyVault.sol";
import {svm, vm} from "./World.sol";

/// @notice The rest of the cap. `StepProof` shows that all that agents send is added to `spent`, and that `spent` is
/// then at most the cap above `returned`. These show that `returned` never takes in what is under 24 hours old.
contract TallyProof is AnyVault {
    uint256 private _slot;

    function setUp() public override {
        super.setUp();
        setPredecessor(address(0));
        _slot = slotOf(address(token), SPENDING);
        // A mandate with the largest caps, which never expires and is not paused.
        write(slotOf(address(token), slotOf(caller, TERMS)), 1 << 248 | type(uint240).max);
    }

    /// @notice Take any hour `from`, and let `earlier` be what was spent before it. However long the vault was idle,
    /// nothing that can become `returned` in the next 25 clock hours is above `earlier`, if nothing was before.
    /// @dev The loop's end is made plain, not assumed: on a busy machine halmos follows branches that cannot be taken.
    /// @custom:halmos --loop 5
    function check_hoursPass(uint24 from, uint104 earlier, uint8 anyPlace, uint256 queued) public {
        uint256 rest = svm.createUint(8, "reserved") << 248 | svm.createUint(232, "tally");
        if (queued <= 2) {
            uint256 count = 0;
            while (count != queued && count != 2) ++count;
            write(_slot, rest | count << 240 | svm.createUint(8, "first") << 232);
        } else {
            // A queue of any length, whose third mark is not due.
            vm.warp(1_800_000_000);
            write(_slot, rest | svm.createUint(8, "count") << 240 | 23 << 232);
            write(slotOf(1, _slot + 2), (thisHour() - 2) << 104 | svm.createUint(104, "third"));
        }
        Counts memory a = tally();
        vm.assume(and(and(a.hour < thisHour(), thisHour() <= type(uint24).max), a.next <= a.spent));
        bool holds = and(_isBounded(a, from, earlier), _isMarkBounded(anyPlace, from, earlier));
        uint256 first = uint8(a.queue);
        holds = and(holds, and(_isMarkBounded(first, from, earlier), _isMarkBounded((first + 1) % 24, from, earlier)));
        vm.assume(holds);

        step(abi.encodeCall(VAULT.payBatch, (address(token), new Payment[](0))));
        Counts memory b = tally();
        holds = and(_isBounded(b, from, earlier), _isMarkBounded(anyPlace, from, earlier));
        assert(and(holds, and(and(b.spent == a.spent, b.next == 0), b.hour == thisHour())));
    }

    /// @notice A release takes its amount out of `spent` and out of each mark that included it, and nothing else.
    /// @dev The queue has three marks, in order, and wraps around the ring.
    /// @custom:halmos --loop 4
    function check_release(bytes32 id, uint96 amount, uint8 anyPlace) public {
        stayInOpenHour();
        write(_slot, svm.createUint(8, "reserved") << 248 | 3 << 240 | 22 << 232 | svm.createUint(232, "tally"));
        uint256 hour = thisHour() - 1;
        write(slotOf(uint256(id), AUTHORIZATIONS), (hour + 1) * 1 hours << 160 | uint160(address(token)));
        write(slotOf(uint256(id), AUTHORIZATIONS) + 1, uint256(amount) << 160);
        write(slotOf(uint256(id), AUTHORIZATIONS) + 2, 1);
        Counts memory a = tally();
        (uint256 spent, uint256 markHour) = mark(anyPlace);
        vm.assume(and(_hourOf(22) < _hourOf(23), _hourOf(23) < _hourOf(0)));
        vm.assume(or(or(anyPlace == 22, anyPlace == 23), or(anyPlace == 0, markHour < hour)));

        step(abi.encodeCall(VAULT.release, (id)));
        uint256 refund = onlyIf(hour + 24 >= a.hour, amount);
        bool holds = and(_isRefunded(a, tally(), hour, refund), read(slotOf(uint256(id), AUTHORIZATIONS)) == 0);
        unchecked {
            spent -= onlyIf(markHour >= hour, refund);
        }
        (uint256 spentNow, uint256 markHourNow) = mark(anyPlace);
        assert(and(holds, and(spentNow == spent, markHourNow == markHour)));
    }

    function _isRefunded(Counts memory a, Counts memory b, uint256 hour, uint256 refund)
        private
        pure
        returns (bool ok)
    {
        unchecked {
            ok = and(b.spent == a.spent - refund, or(a.next == 0, b.next == a.next - onlyIf(hour > a.hour, refund)));
        }
        return and(ok, and(b.returned == a.returned, and(b.hour == a.hour, b.queue == a.queue)));
    }

    function _isBounded(Counts memory counts, uint256 from, uint256 earlier) private pure returns (bool) {
        unchecked {
            uint256 open = counts.hour;
            bool returned = or(open > from + 24, counts.returned <= earlier);
            bool openHour = or(open >= from, uint104(counts.spent - counts.next) <= earlier);
            return and(returned, and(openHour, or(open + 1 >= from, counts.spent <= earlier)));
        }
    }

    function _isMarkBounded(uint256 place, uint256 from, uint256 earlier) private view returns (bool) {
        (uint256 spent, uint256 hour) = mark(place);
        return or(hour >= from, spent <= earlier);
    }

    function _hourOf(uint256 place) private view returns (uint256 hour) {
        (, hour) = mark(place);
    }
}
