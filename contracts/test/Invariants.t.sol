// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Handler} from "./Handler.sol";
import {vm} from "./Test.sol";

contract InvariantsTest is Handler {
    struct FuzzSelector {
        address addr;
        bytes4[] selectors;
    }

    function targetContracts() external view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(this);
    }

    function targetSelectors() external view returns (FuzzSelector[] memory targets) {
        bytes4[11] memory steps = [
            this.wait.selector,
            this.wait.selector,
            this.payOne.selector,
            this.payMany.selector,
            this.payApproved.selector,
            this.authorize.selector,
            this.authorize.selector,
            this.settle.selector,
            this.release.selector,
            this.trade.selector,
            this.govern.selector
        ];
        targets = new FuzzSelector[](1);
        targets[0] = FuzzSelector(address(this), new bytes4[](steps.length));
        for (uint256 i; i < steps.length; ++i) {
            targets[0].selectors[i] = steps[i];
        }
    }

    /// @dev One function, because forge makes a separate campaign for each.
    /// forge-config: default.invariant.depth = 600
    function invariant_vaultKeepsItsPromises() public virtual {
        vm.assertLe(lastDay(outflows), CAP, "no 24 hours hold more than the cap, fees included");
        vm.assertLe(lastDay(deposits), DEPOSIT_CAP, "no 24 hours hold more deposits than their cap");
        vm.assertEq(spent(), counted(charges), "the window is the model's");
        vm.assertEq(usdc.balanceOf(payee), paidOut, "each id paid once");
        vm.assertEq(worth(), FUNDS - paidOut - fees, "nothing else left the vault");
        vm.assertEq(market.balanceOf(address(vault)), market.totalSupply(), "every share is the vault's");
        vm.assertEq(usdc.allowance(address(vault), address(market)), 0, "no approval is left standing");
        uint256 gained = usdc.balanceOf(agent) + usdc.balanceOf(SECOND_AGENT) + usdc.balanceOf(stranger);
        vm.assertEq(gained, 0, "the callers gained nothing");
        _ownerCanTakeEverything();
    }

    function afterInvariant() public view {
        // A shorter run is the replay of a shrunk failure, which cannot reach every outcome.
        if (seen["steps"] < 600) return;
        string[7] memory outcomes = ["paid", "capped", "approved", "settled", "released", "allocated", "redeemed"];
        for (uint256 i; i < outcomes.length; ++i) {
            vm.assertGt(seen[outcomes[i]], 0, outcomes[i]);
        }
    }

    function _ownerCanTakeEverything() private {
        uint256 state = vm.snapshotState();
        if (market.previewRedeem(market.totalSupply()) > 0) {
            vm.prank(owner);
            vault.ownerRedeem(address(market), type(uint256).max, 0);
        }
        uint256 balance = usdc.balanceOf(address(vault));
        vm.prank(owner);
        vault.withdraw(token, owner, balance);
        vm.assertEq(usdc.balanceOf(owner), balance, "the owner can always withdraw");
        vm.revertToStateAndDelete(state);
    }
}
