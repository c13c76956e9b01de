// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC3009} from "@openzeppelin/contracts/token/ERC20/extensions/draft-ERC3009.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {SignatureChecker} from "@openzeppelin/contracts/utils/cryptography/SignatureChecker.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";

/// @notice The test token without its pause, whose flag adds a read to every transfer. Gas is measured on this one.
contract UnpausableUSDC is ERC3009 {
    /// @dev One slot, as in USDC, so that the blocklist adds no read to a transfer.
    struct Holding {
        uint248 balance;
        bool blocked;
    }

    mapping(address account => Holding) private _holdings;
    uint256 private _supply;

    constructor() ERC20("USDC", "USDC") EIP712("USDC", "2") {}

    function mint(address to, uint256 amount) external {
        _mint(to, amount);
    }

    function setBlocked(address account, bool blocked) public {
        _holdings[account].blocked = blocked;
    }

    function isBlacklisted(address account) external view returns (bool) {
        return _holdings[account].blocked;
    }

    /// @notice The overload that takes a contract's signature too.
    function transferWithAuthorization(
        address from,
        address to,
        uint256 value,
        uint256 validAfter,
        uint256 validBefore,
        bytes32 nonce,
        bytes memory signature
    ) external {
        bytes32 hash = keccak256(
            abi.encode(TRANSFER_WITH_AUTHORIZATION_TYPEHASH, from, to, value, validAfter, validBefore, nonce)
        );
        require(
            SignatureChecker.isValidSignatureNow(from, _hashTypedDataV4(hash), signature), ERC3009InvalidSignature()
        );
        _transferWithAuthorization(from, to, value, validAfter, validBefore, nonce);
    }

    function version() external view returns (string memory) {
        return _EIP712Version();
    }

    function DOMAIN_SEPARATOR() external view returns (bytes32) {
        return _domainSeparatorV4();
    }

    function decimals() public pure override returns (uint8) {
        return 6;
    }

    function totalSupply() public view override returns (uint256) {
        return _supply;
    }

    function balanceOf(address account) public view override returns (uint256) {
        return _holdings[account].balance;
    }

    function _update(address from, address to, uint256 value) internal virtual override {
        uint248 amount = SafeCast.toUint248(value);
        if (from == address(0)) {
            _supply += value;
        } else {
            Holding storage sender = _holdings[from];
            uint248 balance = sender.balance;
            require(!sender.blocked, "Blacklistable: account is blacklisted");
            require(balance >= amount, ERC20InsufficientBalance(from, balance, value));
            unchecked {
                sender.balance = balance - amount;
            }
        }
        Holding storage receiver = _holdings[to];
        require(!receiver.blocked, "Blacklistable: account is blacklisted");
        receiver.balance += amount;
        emit Transfer(from, to, value);
    }
}

/// @notice USDC for a local chain. Anyone may mint, blacklist an account or pause it, and it refuses in USDC's words.
contract TestUSDC is UnpausableUSDC {
    bool public paused;

    function blacklist(address account) external {
        setBlocked(account, true);
    }

    function unBlacklist(address account) external {
        setBlocked(account, false);
    }

    function pause() external {
        paused = true;
    }

    function unpause() external {
        paused = false;
    }

    function _update(address from, address to, uint256 value) internal override {
        require(!paused, "Pausable: paused");
        super._update(from, to, value);
    }
}
