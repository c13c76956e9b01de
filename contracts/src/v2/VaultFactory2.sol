// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {Messages} from "./Messages.sol";
import {Grant, IPredecessor, Snapshot} from "./Types.sol";
import {Vault2} from "./Vault2.sol";

interface IPreviousFactory {
    function vaultOf(address owner) external view returns (address);
}

/// @title Bursar vault factory, version 2
/// @notice Makes one vault for each owner, and has no power over it afterwards. The vault of an owner who has a
/// version 1 vault inherits from it, and is made only if that one is left with no mandate.
contract VaultFactory2 {
    /// @notice The owner's signed `RevokeMandate` form for the old vault.
    struct Revocation {
        address agent;
        address token;
        uint256 deadline;
        bytes signature;
    }

    /// @notice The owner's signed `Withdraw` form for the old vault, with the new vault as `to`.
    struct Withdrawal {
        address token;
        uint256 amount;
        uint256 deadline;
        bytes signature;
    }

    bytes32 private constant CREATE_TYPEHASH = keccak256(
        "CreateVault(address owner,address agent,address token,uint256 perPayment,uint256 perDay,uint256 expiry,uint256 deadline)"
    );

    /// @notice The code that every vault runs.
    address public immutable implementation = address(new Vault2());
    /// @notice The version 1 factory whose owners can move here; zero if there is none.
    address public immutable previousFactory;

    event VaultCreated(address indexed owner, address indexed vault);

    error VaultExists(address vault);
    error InvalidSignature(address owner);
    error SignatureExpired(uint256 deadline);
    error NothingToMove(address owner);
    error OldMandateStands(address agent, address token);

    constructor(address previousFactory_) {
        previousFactory = previousFactory_;
        // An address that is no factory would make every creation fail, so it fails the deployment instead.
        predecessorOf(address(0));
    }

    /// @notice Makes the caller's vault, with a first mandate unless `agent` is zero.
    function createVault(address agent, address token, uint256 perPayment, uint256 perDay, uint256 expiry)
        external
        returns (address)
    {
        return _create(msg.sender, agent, token, perPayment, perDay, expiry);
    }

    /// @notice `createVault` by the owner's signature, which anyone may submit.
    /// @dev It needs no nonce: an owner's vault can be made only once.
    function createVaultSigned(
        address owner,
        address agent,
        address token,
        uint256 perPayment,
        uint256 perDay,
        uint256 expiry,
        uint256 deadline,
        bytes calldata signature
    ) external returns (address) {
        require(block.timestamp <= deadline, SignatureExpired(deadline));
        bytes32 form = keccak256(abi.encode(CREATE_TYPEHASH, owner, agent, token, perPayment, perDay, expiry, deadline));
        require(Messages.isSigned(owner, address(this), form, signature), InvalidSignature(owner));
        return _create(owner, agent, token, perPayment, perDay, expiry);
    }

    /// @notice Moves an owner from version 1, whole or not at all. Anyone may submit it. The new vault gets the old
    /// one's mandates, and the old vault checks the forms, which have consecutive nonces in the order given here.
    /// @dev The owner's consent is a withdrawal to the new vault, signed after the revocations. So there must be one:
    /// a revocation alone, signed to be rid of an agent, can never give that agent a new mandate.
    /// @param withdrawals First the token that agents spend, even if its amount is zero; then any market's shares.
    function move(address owner, Revocation[] calldata revocations, Withdrawal[] calldata withdrawals)
        external
        returns (address)
    {
        IPredecessor old = IPredecessor(predecessorOf(owner));
        require(address(old) != address(0) && withdrawals.length != 0, NothingToMove(owner));
        Vault2 vault = _clone(owner);
        _inherit(vault, old, withdrawals[0].token);
        vault.initialize(owner, address(0), address(0), 0, 0, 0);
        for (uint256 i; i < revocations.length; ++i) {
            Revocation calldata form = revocations[i];
            old.revokeMandateSigned(form.agent, form.token, form.deadline, form.signature);
        }
        _checkRetired(old);
        for (uint256 i; i < withdrawals.length; ++i) {
            Withdrawal calldata form = withdrawals[i];
            old.withdrawSigned(form.token, address(vault), form.amount, form.deadline, form.signature);
        }
        return address(vault);
    }

    function version() external pure returns (uint256) {
        return 2;
    }

    /// @notice An owner's vault; zero until it is made, so that nobody deposits into an address with no code.
    function vaultOf(address owner) public view returns (address) {
        address vault = addressFor(owner);
        return vault.code.length == 0 ? address(0) : vault;
    }

    /// @notice Where an owner's vault is or will be, for the withdrawals of a move.
    function addressFor(address owner) public view returns (address) {
        return Clones.predictDeterministicAddress(implementation, _salt(owner));
    }

    /// @notice An owner's version 1 vault; zero if there is none.
    function predecessorOf(address owner) public view returns (address) {
        return previousFactory == address(0) ? address(0) : IPreviousFactory(previousFactory).vaultOf(owner);
    }

    function _create(address owner, address agent, address token, uint256 perPayment, uint256 perDay, uint256 expiry)
        private
        returns (address)
    {
        Vault2 vault = _clone(owner);
        IPredecessor old = IPredecessor(predecessorOf(owner));
        if (address(old) != address(0)) {
            _checkRetired(old);
            _inherit(vault, old, token);
        }
        vault.initialize(owner, agent, token, perPayment, perDay, expiry);
        return address(vault);
    }

    function _clone(address owner) private returns (Vault2) {
        address vault = vaultOf(owner);
        require(vault == address(0), VaultExists(vault));
        vault = Clones.cloneDeterministic(implementation, _salt(owner));
        // First, so that an indexer knows the vault before it meets the vault's own events.
        emit VaultCreated(owner, vault);
        return Vault2(vault);
    }

    /// @dev What counts against the cap is carried for `token` even if no mandate names it any more.
    function _inherit(Vault2 vault, IPredecessor old, address token) private {
        Snapshot memory state = old.status(address(0), token, new bytes32[](0));
        vault.inherit(address(old), state);
        vault.inheritMandate(address(0), token, state.mandate, state.window);
        Grant[] memory grants = old.grants();
        for (uint256 i; i < grants.length; ++i) {
            state = old.status(grants[i].agent, grants[i].token, new bytes32[](0));
            vault.inheritMandate(grants[i].agent, grants[i].token, state.mandate, state.window);
        }
    }

    /// @dev Even an expired mandate can deliver approvals, and the old vault cannot know which ids the new one pays.
    function _checkRetired(IPredecessor old) private view {
        Grant[] memory grants = old.grants();
        if (grants.length != 0) revert OldMandateStands(grants[0].agent, grants[0].token);
    }

    function _salt(address owner) private pure returns (bytes32) {
        return bytes32(uint256(uint160(owner)));
    }
}
