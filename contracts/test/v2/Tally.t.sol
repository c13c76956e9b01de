// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Window} from "../../src/Window.sol";
import {Tally} from "../../src/v2/Tally.sol";
import {START} from "../Fixture.sol";
import {Model} from "../Model.sol";
import {skip, time, vm} from "../Test.sol";

contract TallyTest is Model {
    uint256 private constant CAP = type(uint96).max;
    Tally private _tally;
    Window private _window;

    /// @dev A run's gaps are short enough to fill the ring, or of some hours, or often of about a day.
    /// forge-config: default.fuzz.runs = 48
    function test_tally_matchesModelAndVersion1_atEveryGap(uint256 seed) public {
        vm.warp(START);
        uint256 pace = seed % 3;
        for (uint256 i; i < 70; ++i) {
            seed = uint256(keccak256(abi.encode(seed)));
            skip((seed >> 8) % (pace == 0 ? 80 minutes : 5 hours) + (pace == 2 && seed % 2 == 0 ? 22 hours : 0));
            if ((seed >> 210) % 3 == 0 && i != 0) this.refund((seed >> 220) % i);
            this.spend((seed >> 64) % (CAP / 70), (seed >> 200) % 3 == 0);
        }
    }

    function refund(uint256 index) external {
        Entry storage entry = charges[index];
        if (entry.when >= time() || entry.amount == 0) return;
        _tally.refund(entry.amount, entry.when);
        _window.refund(entry.amount, entry.when);
        entry.amount = 0;
    }

    function spend(uint256 amount, bool ahead) external {
        vm.assertEq(abi.encode(_tally.spends()), abi.encode(_window.spends()));
        vm.assertEq(_tally.slide(CAP), CAP - counted(charges), "room");
        _window.slide(CAP);

        uint256 when = ahead ? time() + 1 hours : time();
        _tally.reserve(amount, when);
        _window.reserve(amount, when);
        charges.push(Entry(when, amount));
    }
}
