// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC4626} from "@openzeppelin/contracts/interfaces/IERC4626.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

/// @notice Every call by which a vault moves tokens. What a market gave is measured from balances, not taken on trust.
library Assets {
    error OutOfGas();

    function balance(address token) internal view returns (uint256) {
        return IERC20(token).balanceOf(address(this));
    }

    function send(address token, address to, uint256 amount) internal {
        SafeERC20.safeTransfer(IERC20(token), to, amount);
    }

    /// @notice A transfer that may fail, and may use no more than `gasLimit`.
    /// @dev If it ran dry with less than that on offer, the fault is the caller's, and all reverts. Otherwise a gas
    /// estimate could settle on a limit at which a good payment fails quietly.
    function trySend(address token, address to, uint256 amount, uint256 gasLimit) internal returns (bool sent) {
        bytes4 selector = IERC20.transfer.selector;
        uint256 gasBefore = gasleft();
        // `SafeERC20.trySafeTransfer` takes no gas limit. As there, a token may answer with true or with nothing.
        assembly ("memory-safe") {
            let data := mload(0x40)
            mstore(data, selector)
            mstore(add(data, 4), shr(96, shl(96, to)))
            mstore(add(data, 36), amount)
            sent := call(gasLimit, token, 0, data, 68, 0, 32)
            switch returndatasize()
            case 0 { sent := and(sent, gt(extcodesize(token), 0)) }
            default { sent := and(sent, and(gt(returndatasize(), 31), eq(mload(0), 1))) }
        }
        // A call keeps back a 64th of the gas and has its own cost. An eighth covers both.
        if (!sent) require(gasleft() > gasBefore / 8 || gasBefore - gasBefore / 8 > gasLimit, OutOfGas());
    }

    /// @notice Buys shares for the vault, and leaves no approval standing.
    function deposit(address market, address asset, uint256 amount) internal returns (uint256 shares) {
        uint256 held = balance(market);
        SafeERC20.forceApprove(IERC20(asset), market, amount);
        IERC4626(market).deposit(amount, address(this));
        SafeERC20.forceApprove(IERC20(asset), market, 0);
        return balance(market) - held;
    }

    /// @notice Brings `amount` of the asset back, or everything if the position is worth no more than that.
    function redeem(address market, address asset, uint256 amount) internal returns (uint256 assets, uint256 shares) {
        uint256 held = balance(market);
        uint256 funds = balance(asset);
        if (amount >= IERC4626(market).previewRedeem(held)) {
            IERC4626(market).redeem(held, address(this), address(this));
        } else {
            IERC4626(market).withdraw(amount, address(this), address(this));
        }
        return (balance(asset) - funds, held - balance(market));
    }

    /// @notice The vault's shares and what they would bring. A market that reverts gives zero.
    function position(address market) internal view returns (uint256 shares, uint256 value) {
        try IERC4626(market).balanceOf(address(this)) returns (uint256 held) {
            shares = held;
            try IERC4626(market).previewRedeem(held) returns (uint256 worth) {
                value = worth;
            } catch {}
        } catch {}
    }
}
