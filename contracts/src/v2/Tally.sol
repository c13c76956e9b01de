// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Spend} from "./Types.sol";

/// @notice What counts against a sliding cap: all that was ever spent, less all that is old enough to have returned.
/// An amount counts until 24 hours after the end of its hour.
/// @dev The first six fields share one slot, the only one that a payment touches until the hour changes.
struct Tally {
    uint104 spent;
    uint104 returned;
    /// The hour that is open, counted from 1970.
    uint24 hour;
    /// The place in `marks` of the oldest one that has not returned, and how many have not.
    uint8 first;
    uint8 count;
    /// Whether `next` is in use. It is never zeroed, since writing over a zero costs much more.
    bool reserved;
    /// The part of `spent` that belongs to the hour after `hour`.
    uint104 next;
    /// A queue, in a ring of 24 places.
    mapping(uint256 place => Mark) marks;
}

/// @notice What `spent` was at the end of an hour. A day later, `returned` rises to it.
struct Mark {
    uint104 spent;
    uint24 hour;
}

using Tallies for Tally global;

/// @dev Callers call `slide` before they add, and add no more than its room, which fits 96 bits. The casts rest on that.
// forge-lint: disable-start(unsafe-typecast)
library Tallies {
    uint256 private constant DAY = 24;

    /// @notice Lets the hours return that no longer count, and gives how much more fits under `cap`.
    function slide(Tally storage self, uint256 cap) internal returns (uint256 room) {
        uint256 hour = block.timestamp / 1 hours;
        (uint256 spent, uint256 returned, uint256 last) = (self.spent, self.returned, self.hour);
        if (hour != last) returned = _open(self, hour);
        unchecked {
            uint256 counted = spent - returned;
            return cap > counted ? cap - counted : 0;
        }
    }

    /// @notice Counts `amount` as spent now.
    function charge(Tally storage self, uint256 amount) internal {
        self.spent += uint104(amount);
    }

    /// @notice Counts `amount` from now on, as if it were spent at `time`, which is in the open hour or the next.
    function reserve(Tally storage self, uint256 amount, uint256 time) internal {
        charge(self, amount);
        if (time / 1 hours == self.hour) return;
        self.next = uint104(_next(self) + amount);
        self.reserved = true;
    }

    /// @notice Undoes a `reserve`, unless it has already returned. `time` has passed.
    function refund(Tally storage self, uint256 amount, uint256 time) internal {
        uint256 hour = time / 1 hours;
        if (hour + DAY < self.hour) return;
        self.spent -= uint104(amount);
        if (hour > self.hour) self.next -= uint104(amount);
        for (uint256 i = self.count; i != 0; --i) {
            Mark storage mark = _mark(self, i - 1);
            if (mark.hour < hour) break;
            mark.spent -= uint104(amount);
        }
    }

    /// @notice Fills an unused tally with what counts in another, oldest first. A used one is left as it is.
    function restore(Tally storage self, Spend[] calldata list) internal {
        if (self.spent != 0) return;
        for (uint256 i; i < list.length; ++i) {
            uint256 time = list[i].returnsAt - 25 hours;
            uint256 hour = (time < block.timestamp ? time : block.timestamp) / 1 hours;
            if (hour != self.hour) _open(self, hour);
            reserve(self, list[i].amount, time);
        }
    }

    /// @notice What counts now, oldest first.
    function spends(Tally storage self) internal view returns (Spend[] memory list) {
        (uint256 count, uint256 before, uint256 length) = (self.count, self.returned, 0);
        list = new Spend[](count + 2);
        unchecked {
            // The marks, then the open hour, then the next.
            for (uint256 i; i < count + 2; ++i) {
                (uint256 spent, uint256 hour) = (self.spent, self.hour);
                if (i < count) (spent, hour) = (_mark(self, i).spent, _mark(self, i).hour);
                else if (i == count) spent -= _next(self);
                else ++hour;
                uint256 returnsAt = (hour + DAY + 1) * 1 hours;
                if (spent > before && returnsAt > block.timestamp) list[length++] = Spend(spent - before, returnsAt);
                before = spent;
            }
        }
        assembly ("memory-safe") {
            mstore(list, length)
        }
    }

    /// @dev Opens a later hour. Old marks return first, which frees their places for the hours that now close.
    function _open(Tally storage self, uint256 hour) private returns (uint256 returned) {
        (uint256 spent, uint256 first, uint256 count) = (self.spent, self.first, self.count);
        uint256 closing = self.hour;
        returned = self.returned;
        uint256 next = self.reserved ? self.next : 0;
        unchecked {
            while (count != 0) {
                Mark storage oldest = self.marks[first];
                (uint256 reached, uint256 returnsIn) = (oldest.spent, oldest.hour + DAY + 1);
                if (hour < returnsIn) break;
                (returned, first, count) = (reached, (first + 1) % DAY, count - 1);
                // The next mark is from a later hour, so it cannot be due, and need not be read.
                if (hour == returnsIn) break;
            }
            // The open hour closes, and so does the one after it if something was reserved for it and it is over too.
            while (true) {
                if (closing + DAY < hour) {
                    returned = spent - next;
                } else {
                    Mark storage mark = self.marks[(first + count++) % DAY];
                    (mark.spent, mark.hour) = (uint104(spent - next), uint24(closing));
                }
                if (next == 0 || ++closing == hour) break;
                next = 0;
            }
        }
        self.returned = uint104(returned);
        self.hour = uint24(hour);
        self.first = uint8(first);
        self.count = uint8(count);
        self.reserved = false;
    }

    function _mark(Tally storage self, uint256 index) private view returns (Mark storage) {
        unchecked {
            return self.marks[(self.first + index) % DAY];
        }
    }

    function _next(Tally storage self) private view returns (uint256) {
        return self.reserved ? self.next : 0;
    }
}
// forge-lint: disable-end(unsafe-typecast)
