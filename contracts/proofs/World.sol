// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1271} from "@openzeppelin/contracts/interfaces/IERC1271.sol";

/// @dev The cheat codes that the proofs use, as halmos gives them.
interface Vm {
    function assume(bool condition) external pure;
    function prank(address sender) external;
    function warp(uint256 timestamp) external;
    function etch(address target, bytes calldata code) external;
    function load(address target, bytes32 slot) external view returns (bytes32);
    function store(address target, bytes32 slot, bytes32 value) external;
    function setArbitraryStorage(address target) external;
    function envUint(string calldata name) external view returns (uint256);
    function envBytes(string calldata name) external view returns (bytes memory);
}

interface Svm {
    function createUint(uint256 bits, string calldata name) external pure returns (uint256);
    function createAddress(string calldata name) external pure returns (address);
    function createBool(string calldata name) external pure returns (bool);
    function createCalldata(string calldata contractName) external pure returns (bytes memory);
}

Vm constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));
Svm constant svm = Svm(address(uint160(uint256(keccak256("svm cheat code")))));

/// @dev A token or a market. It answers whatever it is asked with any number, and records what the vault makes it do.
contract AnyAsset {
    /// How many transfers, approvals, deposits and redemptions it has made. `AnyVault` reads this and `sent` by slot.
    uint256 public moves;
    uint256 public sent;
    address public lastPayee;
    bool private _obliging;

    function oblige() external {
        _obliging = true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(_obliging || svm.createBool("transfers"));
        (moves, sent, lastPayee) = (moves + 1, sent + amount, to);
        return true;
    }

    function approve(address, uint256) external returns (bool) {
        ++moves;
        return true;
    }

    function name() external pure returns (string memory) {
        return "USDC";
    }

    function version() external pure returns (string memory) {
        return "2";
    }

    /// @dev The vault makes its reads as static calls, in which a write would revert.
    fallback(bytes calldata) external returns (bytes memory) {
        bool reads = msg.sig == bytes4(keccak256("balanceOf(address)")) || msg.sig == bytes4(keccak256("asset()"))
            || msg.sig == bytes4(keccak256("convertToAssets(uint256)"))
            || msg.sig == bytes4(keccak256("previewRedeem(uint256)"))
            || msg.sig == bytes4(keccak256("authorizationState(address,bytes32)"));
        if (!reads) ++moves;
        return abi.encode(svm.createUint(256, "answer"));
    }
}

/// @dev The owner's wallet, which has either signed whatever it is asked about or signed nothing.
contract AnyWallet {
    bool public signs = svm.createBool("signs");

    function isValidSignature(bytes32, bytes calldata) external view returns (bytes4) {
        return signs ? IERC1271.isValidSignature.selector : bytes4(0);
    }
}

/// @dev A version 1 vault that has used any ids.
contract AnyPredecessor {
    mapping(bytes32 id => uint256) private _used;

    function used(bytes32 id) external view returns (bool) {
        return _used[id] != 0;
    }
}
